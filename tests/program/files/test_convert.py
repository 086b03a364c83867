import os
import subprocess
from pathlib import Path

import pytest

from harness import append, file_size_limit, gtp, outflank, read, refused, start, write
from harness.matches import ggf_moves, match
from harness.othello import position_after


def test_convert_reports_a_bad_game_and_keeps_the_rest_but_never_loses_one_from_its_own_input():
    games = "f5d6\nf5d6c3a1\nf5f6\n"
    write("games", games)
    refused("convert games -o games.wtb", saying="games: game 2: line 2: move 4, a1: the move flips no disc")
    wthor = outflank("convert games.wtb --to wthor").raw
    assert outflank("convert - --to moves", pipe=wthor).lines == ["f5d6", "f5f6"]
    refused("convert games -o games --to ggf", saying="games would be lost")
    assert read("games") == games


def test_convert_replaces_its_input_when_asked_to_never_adds_to_it_and_tries_its_output_first():
    write("game", "1. F5 D6\n")
    os.link("game", "link")
    with open("link", "a") as link:
        outflank("convert game --to moves", stdout=link, status=1)
    assert read("game") == "1. F5 D6\n"
    outflank("convert game -o game --to moves")
    assert read("game") == "f5d6\n"
    append("game", "f5a1\n")
    with open("game") as game:
        outflank("convert - -o game --to moves", stdin=game, status=1)
    assert read("game") == "f5d6\nf5a1\n"
    assert "absent" not in refused("convert absent -o no/such/file", saying="no/such/file").err


def test_a_full_disk_is_an_error_and_a_closed_pipe_a_clean_exit():
    write("games", "f5d6c3\n" * 20000)
    with open("/dev/full", "w") as full:
        refused("convert games --to ggf", stdout=full, saying="No space left")

    write("out", "old\n")
    full_disk = file_size_limit(1, kills=False)
    refused("convert games --to ggf -o out", preexec_fn=full_disk, saying="out: File too large")
    assert read("out") == "old\n"
    assert not list(Path().glob("*tmp*"))

    with start("convert games --to moves", stderr=subprocess.DEVNULL) as converter:
        assert converter.read() == "f5d6c3"
        converter.stdout.close()
        assert converter.wait() == 0


@pytest.mark.parametrize("format", [None, "moves", "grid", "ggf", "pgn", "sgf", "wthor"])
def test_one_detector_serves_load_hint_analyze_book_and_the_openings_of_a_match(format):
    write("game", "My game\n1. f5 d6\n2. c3\n")
    if format:
        os.rename("game", "game.txt")
        outflank("convert game.txt -o game --to", format)
    assert gtp("load game", "transcript")[1] == "= f5d6c3"
    assert outflank("hint game --json --strategy random").json["board"] == str(position_after("f5d6c3"))
    assert "   3  black  c3" in outflank("analyze game --depth 1").out
    match("--player random --player random --games 1 --openings game --out m.ggf")
    assert ggf_moves(read("m.ggf"))[:3] == ["F5", "D6", "C3"]
    assert "4 positions" in outflank("book add game --depth 1 --standalone --out book").out


@pytest.mark.parametrize("flags, turned", [
    ("--rotate 90", "d6c4"),
    ("--rotate 180", "c4e3"),
    ("--rotate 270", "e3f5"),
    ("--mirror left-right", "c5e6"),
    ("--mirror top-bottom", "f4d3"),
    ("--mirror a1-h8", "e6f4"),
    ("--mirror a8-h1", "d3c5"),
])
def test_convert_rotates_and_mirrors_games(flags, turned):
    # A board comes first where the start position has changed too.
    [game] = outflank("convert - --to moves --split lines", flags, input="f5d6").lines
    assert game.split()[-1] == turned


def test_convert_turns_games_to_open_with_f5():
    games = "c4e3\ne6f4\nd3c5\nf5d6\n"
    assert outflank("convert - --to moves --split lines --f5", input=games).lines == ["f5d6"] * 4
    rotated = outflank("convert - --to ggf --rotate 90", input="f5d6").out
    assert outflank("convert - --to moves --f5", pipe=rotated).out == "f5d6\n"
