import json

import pytest

from harness.matches import match


@pytest.mark.parametrize("file", ["m.ggf", "m.pgn", "m.sgf"])
def test_drawn_games_come_back_from_a_match_file(file):
    played = json.loads(match("random random --games 200 --seed 1 --json --out", file).lines[-1])
    merged = json.loads(match("--json --merge", file).lines[-1])
    assert played["draws"] > 0
    assert (merged["games"], merged["draws"]) == (200, played["draws"])
