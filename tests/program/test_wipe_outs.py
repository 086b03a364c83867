import pytest

from harness import gtp, outflank

# After c4, White loses every disc within three plies.
TRAP = "d3c5f6d2b5f4d1c2g4e2b1"


@pytest.mark.parametrize("level", [6, 7, 8, 9, 12])
def test_no_level_from_6_up_plays_into_a_wipe_out(level):
    assert gtp(f"setboard {TRAP}", "genmove w", flags=f"--level {level}")[1] in ("= D6", "= B2")


def test_hint_and_analyze_call_a_wipe_out_exact():
    assert outflank(f"hint --position {TRAP}c4").out.startswith("f1 64 exact")
    last = outflank("analyze --json --depth 8 -", input=f"{TRAP}c4").json["moves"][-1]
    assert (last["move"], last["score"], last["kind"]) == ("c4", -64, "exact")


def test_where_every_move_is_wiped_out_analyze_names_the_longest_resistance_as_the_best():
    game = "e6f4d3e7f6c4f5g5g6d2f7f8c2b1e8g7g8h6h8h5d8h7h4g4"
    last = outflank("analyze --json --depth 6 -", input=game).json["moves"][-1]
    assert (last["move"], last["score"], last["kind"], last["lost"]) == ("g4", -64, "exact", 0)
    assert last["best"]["move"] != "g4"
