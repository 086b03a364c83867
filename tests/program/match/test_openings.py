import re
import shutil
from itertools import takewhile

import pytest

from harness import EXAMPLE_MOVES, outflank, read, refused, write
from harness.matches import ggf_moves, keep_games, match

PLAYERS = "--player vega --player random"


def openings_in(*files):
    """The opening of each pair of games, in the order of play. It ends before the first move with a time."""
    games = [game for file in files for game in read(file).splitlines()]
    games.sort(key=lambda game: int(re.search(r'\bgame\W+(\d+)', game)[1]))
    openings = ["".join(takewhile(lambda move: "/" not in move, ggf_moves(game))).lower() for game in games]
    assert openings[0::2] == openings[1::2]
    return openings[0::2]


def test_whole_games_serve_as_openings_by_their_first_moves_and_each_position_comes_once():
    write("games", f"{EXAMPLE_MOVES}\nf5d6c3d3c4\nd3c3c4e3\nc4\n")
    result = match(PLAYERS, "--games 8 --openings games --opening-moves 3 --out m")
    assert openings_in("m") == ["f5d6c3", "d3c3c4", "c4", "f5d6c3"]
    assert "its 4 games give 3 different openings of 3 moves" in result.err

    refused("match", PLAYERS, "--openings -", pipe=f"{EXAMPLE_MOVES}\n", saying="--opening-moves")
    refused("match", PLAYERS, "--openings none --shuffle", saying="neither cut nor shuffled")
    refused("match", PLAYERS, "--openings random:4 --opening-moves 2", saying="neither cut nor shuffled")


def test_shuffled_openings_come_once_each_in_an_order_that_shards_and_a_resumed_match_agree_on():
    openings = ["f5d6", "f5f6", "f5f4", "d3c3", "d3e3", "d3c5", "c4c3", "c4e3"]
    write("list", "\n".join(openings) + "\n")
    job = f"{PLAYERS} --openings list --games 16"
    match(job, "--seed 1 --out plain")
    assert openings_in("plain") == openings

    match(job, "--seed 1 --shuffle --out shuffled")
    shuffled = openings_in("shuffled")
    assert sorted(shuffled) == sorted(openings)
    match(job, "--seed 2 --shuffle --out other")
    assert shuffled not in (openings, openings_in("other"))

    shutil.copy("shuffled", "resumed")
    keep_games("resumed", 5)
    match(job, "--shuffle --out resumed --resume")
    assert openings_in("resumed") == shuffled
    for shard in (1, 2):
        match(job, f"--seed 1 --shuffle --shard {shard}/2 --out {shard}")
    assert openings_in("1", "2") == shuffled
    refused("match", job, "--out shuffled --resume", saying="other players, limits, openings or seed")


RANDOM_GAMES = "--player random --player random --games 4 --seed 1 --openings none"


@pytest.mark.parametrize("setting", ["--repertoire lines", "--imitate all"])
def test_the_players_of_a_match_keep_to_a_repertoire_or_imitate_the_database(setting):
    write("lines", "f5f4e3f6d3\n")
    outflank("db import lines")
    match(RANDOM_GAMES, setting, "--out m.ggf")
    assert {game[:10] for game in outflank("convert m.ggf --f5 --to moves").lines} == {"f5f4e3f6d3"}


def test_a_repertoire_is_an_input_of_a_match_and_part_of_its_players():
    write("lines", "f5f4e3f6d3\n")
    refused("match", RANDOM_GAMES, "--repertoire lines --out lines", saying="lines")
    match(RANDOM_GAMES, "--repertoire lines --out m.ggf")
    write("lines", "f5d6\n")
    refused("match", RANDOM_GAMES, "--repertoire lines --out m.ggf --resume", saying="other players")
