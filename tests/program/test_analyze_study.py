"""`outflank analyze` with `--player` and `--repertoire`."""

import json

import pytest

from harness import outflank, refused, write

ANALYZE = "analyze --depth 2 --hash 1"

GAMES = "".join(f'[Black "{black}"]\n[White "{white}"]\n{moves}\n\n' for black, white, moves in [
    ("Ann Lee", "Ben Roy", "1. f5 d6 2. c5 f4"),
    ("Cy Day", "Ben Roy", "1. f5 f6 2. e6 f4"),
    ("Ben Roy", "Ann Lee", "1. f5 d6 2. c3 d3 3. c4 f4"),
])


def objects(*arguments):
    return [json.loads(line) for line in outflank(ANALYZE, "--json", *arguments).lines]


@pytest.fixture(params=["the database", "a file"])
def source(request):
    write("games.pgn", GAMES)
    if request.param == "a file":
        return "games.pgn"
    outflank("db import games.pgn")
    return ""


def test_a_players_games_are_reviewed_under_their_name(source):
    assert [game["game"] for game in objects(source, "--player lee")] == [1, 3]
    assert [game["game"] for game in objects(source, "--player lee --as white")] == [3]
    [summary] = objects(source, "--player lee --summary")
    assert (summary["player"], summary["games"], summary["moves"]) == ("Ann Lee", 2, 5)
    refused(ANALYZE, source, "--player Day --as white", saying="no game of 'Day' fits")


def test_the_review_says_who_left_the_repertoire_and_where(source):
    write("lines", "Tiger\n")
    assert outflank(ANALYZE, source, "--player Roy --repertoire lines --summary").lines[:3] == [
        "game 1: Ann Lee left the repertoire at move 3 with c5; the line was c3 d3 c4 (Tiger)",
        "game 2: Ben Roy left the repertoire at move 2 with f6; the line was d6 c3 d3 c4 (Tiger)",
        "game 3: nobody left the repertoire; the game followed it up to move 5",
    ]
    assert [game["repertoire"] for game in objects(source, "--player Lee --repertoire lines")] == [
        {"followed": 2,
         "left": {"number": 3, "colour": "black", "player": "Ann Lee", "move": "c5", "expected": ["c3"]}},
        {"followed": 5, "left": None},
    ]
    one_colour = objects(source, "--player Lee --white.repertoire lines")
    assert ["repertoire" in game for game in one_colour] == [False, True]


def test_a_repertoire_in_another_orientation_is_reported_in_the_games_own():
    write("lines", "Tiger\n")
    assert outflank(ANALYZE, "d3c5e6 --repertoire lines").lines[-1].startswith(
        "Black left the repertoire at move 3 with e6; the line was f6 f5 e6")


@pytest.mark.parametrize("arguments, cause", [
    ("", "--player"), ("f5 --years 2020", "--years chooses games of the database"),
    ("f5 --black.repertoire lines", "needs --player"),
])
def test_flags_that_would_be_ignored_are_refused(arguments, cause):
    refused(ANALYZE, arguments, saying=cause, status=2)
