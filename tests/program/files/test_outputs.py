"""Ordinary slips on the command line must not destroy or spoil a file."""
import os
from pathlib import Path

import pytest

from harness import gtp, outflank, refused, snapshot, start, write


@pytest.fixture
def inputs(own_folder):
    write("game", "f5d6\n")
    os.link("game", "hard")
    os.symlink("game", "soft")
    write("settings", "depth = 2\n")
    write("formula", "x+y\n")
    outflank("book import - --standalone --out book", pipe="f5; depth=2 games=3\n")
    return snapshot()


@pytest.mark.parametrize("command", [
    "analyze game --depth 1 --svg game",
    "analyze game --config settings --svg settings",
    "hint game --depth 1 --shard 1/1 --out hard",
    "hint game --depth 1 --book book --shard 1/1 --out ./book",
    "hint game --white.strategy evolved:formula --depth 1 --shard 1/1 --out formula",
    "solve game --nodes 9 --shard 1/1 --out game",
    "book export book --out book",
    "--book book --log book",
])
def test_an_output_that_is_one_of_the_inputs_is_refused_by_whatever_name(inputs, command):
    refused(command, pipe="name\n", saying="is also an input")
    assert snapshot() == inputs


def test_an_output_that_is_also_stdin_is_refused(inputs):
    with open("game") as game:
        refused("analyze - --depth 1 --svg soft", stdin=game, saying="is also an input")
    assert snapshot() == inputs


@pytest.mark.parametrize("flags, command", [
    ("--book book", "save board book"),
    ("--config settings", "save transcript settings"),
    ("--config settings", "book save settings"),
])
def test_the_engine_saves_nothing_over_one_of_its_inputs(inputs, flags, command):
    assert "is also an input" in gtp(command, flags=flags)[0]
    assert snapshot() == inputs


def test_a_file_of_games_that_is_added_to_a_book_twice_counts_once():
    write("game", "f5\n")
    result = outflank("book add game ./game --depth 1 --standalone --out book")
    assert "./game is in the book already" in result.err
    text = outflank("book export book").out
    assert "games=1" in text and "games=2" not in text


@pytest.mark.parametrize("sources, output", [("book", "book"), ("book ./book", "merged"), ("-", "book")])
def test_a_book_that_is_merged_into_itself_or_named_twice_counts_once(inputs, sources, output):
    with open("book") as book:
        outflank("book merge --standalone", sources, "--out", output, stdin=book)
    assert " games=3\n" in outflank("book export", output).out


@pytest.mark.parametrize("command", [
    "book openings --depth 60 --out",
    "book add game --depth 60 --out",
    "book build --positions 9 --depth 60 --out",
    "analyze game --depth 60 --svg",
    "solve game --shard 1/1 --out",
])
def test_an_output_that_cannot_be_written_is_found_before_the_work(command):
    write("game", "f5d6\n")
    # The work would take days.
    refused(command, "no/such/file", timeout=30, saying="no/such")


def test_deepening_saves_its_searches_and_makes_no_book_where_there_is_none():
    outflank("book import - --out book", pipe="f5; depth=1 games=2\n")
    outflank("book deepen --depth 3 --standalone --out book")
    text = outflank("book export book").out
    assert "depth=3 spare=" in text and " games=2\n" in text
    refused("book deepen --out typo", saying="typo")
    assert not list(Path().glob("typo*"))


def test_engines_that_learn_into_one_book_one_of_them_through_a_link_in_another_folder_lose_nothing():
    os.mkdir("here")
    os.mkdir("there")
    os.symlink("../here/book", "there/link")
    outflank("book add - --depth 1 --out here/book", pipe="f5\n")
    with start("--depth 16 --book here/book") as first, start("--depth 16 --book there/link") as second:
        # Once a game's positions are known, learning it again is little more than a save.
        for engine in (first, second):
            engine.send("nboard 2", "set game (;B[F5];)", *["learn"] * 6)
        assert first.finish().status == second.finish().status == 0
    assert Path("there/link").is_symlink()
    assert " games=13\n" in outflank("book export here/book").out
