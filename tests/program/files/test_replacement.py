"""No command loses games, annotations or book positions, unless it is given --force."""
import os
from pathlib import Path

import pytest

from harness import closed_pipe, gtp, lines_with, moves_in, outflank, read, refused, snapshot, write

LOST_GAME = "game 1 in it would be lost"


@pytest.fixture
def precious_files(own_folder):
    write("coll.pgn", '[Black "A"]\n\nf5 d6 c3 *\n\n[Black "B"]\n\nf5 f6 e6 *\n\n[Black "C"]\n\nf5 f4 *\n')
    write("rev.pgn", '[Black "A"]\n\n1. c4 {my plan} c3 (1... e3 2. f6) 2. d3 *\n')
    write("notes.txt", "Against Bo\nf5 d6\n")
    write("damaged.pgn", '[Black "A"]\n\n1. f5 a1 *\n')
    write("game.txt", "c4 c3 d3\n")
    for name, entry in {"mine": "f5f4g3; depth=2 games=3", "small": "f5; depth=2"}.items():
        outflank(f"book import - --standalone --out {name}.book", pipe=f"{entry}\n")
        outflank(f"book export {name}.book --standalone --to edax --out {name}.dat")
    outflank("book export mine.book --out mine.text")
    outflank("convert coll.pgn -o coll.wtb")
    outflank("db import coll.pgn --database games.db")
    outflank("db import -", pipe="f5\n")


def last_reply(*commands):
    """The engine's reply to the last command. It must accept the others."""
    *replies, last = gtp(*commands, flags="--book small.book")
    assert all(reply.startswith("=") for reply in replies)
    return last


def check_needs_force(file, command, cause):
    before = Path(file).read_bytes()
    assert "--force" in refused(command, input=read("game.txt"), saying=cause).err
    assert Path(file).read_bytes() == before
    outflank(command, "--force", input=read("game.txt"))
    assert Path(file).read_bytes() != before


@pytest.mark.parametrize("file, command, cause", [
    ("coll.pgn", "analyze game.txt --depth 1 -o", LOST_GAME),
    ("coll.pgn", "analyze - --depth 1 -o", LOST_GAME),
    ("coll.pgn", "analyze game.txt --depth 1 --svg", LOST_GAME),
    ("coll.pgn", "convert game.txt -o", LOST_GAME),
    ("coll.pgn", "manual --out", LOST_GAME),
    ("coll.pgn", "book export mine.book --out", LOST_GAME),
    ("coll.pgn", "book openings --count 1 --plies 2 --depth 1 --margin 64 --out", LOST_GAME),
    ("coll.wtb", "convert game.txt -o", LOST_GAME),
    ("games.db", "convert game.txt -o", "a database of games"),
    ("damaged.pgn", "convert game.txt -o", "cannot be read"),
    ("rev.pgn", "convert game.txt -o", "would lose its"),
    ("rev.pgn", "convert rev.pgn --to ggf -o", "would lose its variations"),
    ("coll.pgn", "convert coll.pgn --to moves -o", "would lose its players"),
    ("mine.dat", "book export small.book --standalone --to edax -o", "book positions"),
    ("mine.text", "book export small.book --out", "book positions"),
    ("mine.dat", "convert game.txt -o", "it holds a book"),
])
def test_a_subcommand_that_would_lose_something_needs_force(precious_files, file, command, cause):
    check_needs_force(file, f"{command} {file}", cause)


def test_an_export_that_would_change_a_books_position_needs_force(precious_files):
    outflank("book import - --standalone --out small.book", pipe="f5; depth=9\n")
    export = "book export small.book --to edax -o small.dat --standalone"
    check_needs_force("small.dat", export, "book positions")


@pytest.mark.parametrize("file, preparation, command, cause", [
    ("coll.pgn", ["load coll.pgn 3"], "save transcript", LOST_GAME),
    ("coll.pgn", [], "save board", LOST_GAME),
    ("coll.pgn", [], "save settings", LOST_GAME),
    ("coll.pgn", [], "book save", LOST_GAME),
    ("notes.txt", ["setboard f5d6c3"], "save transcript", "would "),
    ("mine.book", [], "book save", "book positions"),
    ("mine.book", ["play b f5"], "save transcript", "it holds a book"),
])
def test_a_save_that_would_lose_something_needs_force(precious_files, file, preparation, command, cause):
    before = Path(file).read_bytes()
    refusal = last_reply(*preparation, f"{command} {file}")
    assert refusal.startswith("?") and cause in refusal and "--force" in refusal
    assert Path(file).read_bytes() == before
    assert last_reply(*preparation, f"{command} {file} --force").startswith("=")
    assert Path(file).read_bytes() != before


def test_an_analysis_that_would_replace_other_games_or_values_is_refused_before_the_work(precious_files):
    # The work would take days.
    outflank("analyze game.txt --depth 60 -o coll.pgn", timeout=60, status=1)
    write("games", "f5d6c3\nf5f6e6\n")
    for _ in range(2):
        report = outflank("analyze games --depth 1 --threads 1 -o out.pgn")
        assert sum(line.startswith("game") for line in report.lines) == 2
    deeper = refused("analyze games --depth 4 --threads 1 -o out.pgn", saying="game 1 in it would lose its")
    assert not any(line.startswith("game") for line in deeper.lines)


def test_a_replacement_that_loses_nothing_needs_no_force(precious_files):
    def accept(*commands):
        assert last_reply(*commands).startswith("=")

    def run_quietly(command):
        result = outflank(command)
        assert result.err == ""
        return result.lines

    for file in ("g.txt", "g.ggf", "g.pgn", "g.sgf", "g.grid", "g.wtb"):
        save = f"save transcript {file}"
        accept("setboard f5d6", save, save, "play b c3", save)
        assert run_quietly(f"convert {file} --to moves") == ["f5d6c3"]
    accept("save board b", "play b f5", "save board b", "save settings s", "depth 3", "save settings s")
    accept("book save copy", "play b f5", "book mark 2", "book save copy")
    accept("load rev.pgn", "play w c5", "save transcript rev.pgn")
    run_quietly("convert rev.pgn --f5 -o rev.pgn")
    assert read("rev.pgn").count("my plan") == 1
    run_quietly("convert game.txt coll.pgn -o coll.pgn")
    assert len(moves_in("coll.pgn")) == 4
    run_quietly("convert coll.wtb game.txt -o coll.wtb")
    run_quietly("book merge small.book --standalone --out mine.book")
    run_quietly("book export mine.book --standalone --to edax --out mine.dat")
    run_quietly("book export mine.book --out mine.text")
    for depth in (1, 2):
        run_quietly(f"analyze game.txt --depth {depth} --svg g.svg")
        run_quietly("manual --out page")


def test_a_closed_pipe_does_not_cut_short_a_command_that_writes_a_file():
    def run_unheard(command, **options):
        with closed_pipe() as closed:
            outflank(command, stdout=closed, stderr=closed, **options)

    write("games", "f5d6\nf5f6\nf5f4\n")
    run_unheard("analyze games --depth 6 -o out.pgn --svg out.svg")
    assert len(moves_in("out.pgn")) == 3
    assert read("out.svg").count("</svg>") == 1
    run_unheard("convert games -o out.ggf")
    assert len(moves_in("out.ggf")) == 3
    run_unheard("db import games")
    assert len(outflank("db games").lines) == 3
    run_unheard("match --player random --player vega --games 200 --progress 1 --out match.ggf")
    assert len(moves_in("match.ggf")) == 200
    run_unheard("book add games --depth 4 --standalone --out book")
    assert len(lines_with(outflank("book export book").out, "games=3")) == 2
    run_unheard("hint games --depth 6 --shard 1/1 --out answers")
    assert len(outflank("hint --merge answers").lines) == 3
    run_unheard("--book off --move-time 0.3", pipe="genmove b\ngenmove w\nsave transcript played\n")
    assert len(moves_in("played")) == 1


def test_the_text_of_a_closed_stdout_goes_into_no_file():
    write("game", "f5d6\n")
    outflank("analyze game --depth 1 -o out.pgn", preexec_fn=lambda: os.close(1), status=1)
    assert os.listdir() == ["game"]


@pytest.mark.parametrize("file, streams, command", [
    ("games.db", ["stdout"], "db positions --empties 59 --database games.db"),
    ("games.db", ["stdout", "stderr"], "perft 1"),
    ("games.db", ["stderr"], "solve --position x"),
    ("mine.book", ["stdout"], "perft 1"),
    ("coll.wtb", ["stdout"], "convert game.txt --to wthor"),
    ("game.txt", ["stdout"], "analyze game.txt --depth 1"),
    ("game.txt", ["stdout"], "db import game.txt"),
    ("game.txt", ["stdout"], "book add - --depth 1"),
    ("game.txt", ["stdout"], "match --player vega --player random --games 2 --openings game.txt"),
])
def test_stdout_or_stderr_is_refused_on_a_file_that_text_would_spoil(precious_files, file, streams, command):
    before = Path(file).read_bytes()
    with open("game.txt") as game, open(file, "a") as appended:
        stdin = {"stdin": game} if "-" in command.split() else {}
        outflank(command, status=1, **stdin, **dict.fromkeys(streams, appended))
    assert Path(file).read_bytes() == before


@pytest.mark.parametrize("file", ["coll.pgn", "mine.dat"])
def test_a_log_is_refused_on_a_file_that_text_would_spoil(precious_files, file):
    before = snapshot()
    outflank("--log", file, pipe="name\n", status=1)
    assert snapshot() == before


def test_games_may_be_added_to_a_list_through_stdout():
    write("new", "f5\n")
    write("list", "c4\n")
    with open("list", "a") as appended:
        outflank("convert new --to moves", stdout=appended)
    assert read("list") == "c4\nf5\n"


def test_a_mark_in_the_book_is_saved_at_once_whatever_the_level():
    gtp("setboard f5f4", "book mark 1", "quit", flags="")
    outflank("play --level 1", pipe="setboard f5d6\nbook remove\n")
    text = outflank("book export").out
    assert "mark=good" in text and "mark=removed" in text
