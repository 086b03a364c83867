"""A weak opponent must not become a weak adviser, and no setting is taken only to be ignored."""
import re
from pathlib import Path

import pytest

from harness import EXAMPLE_MOVES, gtp, lines_with, outflank, read, refused, start, write
from harness.othello import position_after

# A full-strength search solves this position at once, and one of depth 1 does not.
LATE_GAME = EXAMPLE_MOVES[:96]

SETTINGS_FILE = "config/outflank/config.ini"


def every_kind_of_advice():
    nboard = outflank(pipe="nboard 2\nset game (;B[F5];)\nhint 1\n")
    json = outflank(pipe='{"position":"f5"}\n').json
    del json["seconds"]
    return {
        "analyze": outflank("analyze game").out,
        "early hint": outflank("hint --position f5").out,
        "late hint": outflank("hint --position", LATE_GAME).out,
        "db": outflank("db show --position f5 --values").out,
        "gtp": gtp("play b f5", "hint", "book show", "db show --values", "load game", "analyze", flags=""),
        "nboard": re.search("^book.*", nboard.out, re.MULTILINE)[0],
        "xboard": outflank(pipe="xboard\nnew\nhint\n").out,
        "json": json,
        "play": re.search(".*Hint.*\n.*", outflank("play", pipe="hint\n").out)[0],
    }


def test_the_player_in_the_settings_file_changes_no_advice():
    write("game", f"{position_after(LATE_GAME)} {EXAMPLE_MOVES[len(LATE_GAME):]}\n")
    outflank("db import -", pipe="f5d6\n")
    strong = every_kind_of_advice()
    assert "searched by master at depth 20\n" in strong["analyze"]
    for player in (
        "level = 4",
        "strategy = ab-diff",
        "strategy = pointy\nnodes = 5",
        "depth = 1\nnoise = 30\nbook = off\nexact-empties = 0\nimitate = all",
        "[black]\nlevel = 1\n[white]\nstrategy = random",
    ):
        write(SETTINGS_FILE, f"{player}\n")
        assert every_kind_of_advice() == strong, player


def test_a_command_that_is_given_a_player_uses_it_and_its_report_says_so():
    def searcher(flags):
        [line] = lines_with(outflank("analyze game", flags).out, "searched")
        return line

    write(SETTINGS_FILE, "strategy = ab-diff\n")
    write("game", "f5d6\n")
    assert searcher("--level 4") == "searched by master at depth 1"
    assert searcher("--strategy pointy --depth 2 --summary") == "searched by pointy at depth 2"
    assert searcher("--black.depth 2 --white.depth 3") == (
        "searched by master at depth 2 for black, and master at depth 3 for white; "
        "the estimates reached depths 2 to 3")
    assert "within 500 nodes; the estimates reached depth" in searcher("--nodes 500")
    assert outflank("analyze game --depth 2 --json").json["searcher"] == "master at depth 2"
    assert "Searched by master at depth 2<" in outflank("analyze game --depth 2 --svg -").out
    assert '[Searcher "master at depth 2"]' in outflank("analyze game --depth 2 --to pgn").lines
    assert outflank("hint game --strategy sirius --json").json["searcher"] == "sirius at its usual depth"


def test_a_hint_at_a_low_level_comes_from_the_book_unless_the_book_itself_is_turned_off():
    assert ", book)" in outflank("play --level 3", input="hint\n").out
    assert "by master for about 1 s, with the book." in outflank("play", input="level 1\nhint\n").out
    assert " book " in gtp("hint", flags="--level 3")[0]
    without_book = outflank("play --level 3 --book off --black.depth 2", input="hint\n")
    assert "by master at depth 2." in without_book.out


@pytest.mark.parametrize("command, flag, value", [
    ("solve", "--noise", "30"),
    ("solve", "--ponder", "on"),
    ("solve", "--depth", "3"),
    ("solve", "--white.level", "3"),
    ("drill", "--imitate", "all"),
    ("drill", "--level", "3"),
    ("hint", "--noise", "3"),
    ("hint", "--imitate", "all"),
    ("analyze", "--book", "off"),
    ("play", "--ponder", "on"),
    ("", "--human", "white"),
    ("db import", "--depth", "3"),
    ("db games", "--threads", "2"),
    ("bench", "--book", "on"),
    ("match", "--cell-size", "2"),
])
def test_a_subcommand_neither_lists_nor_takes_a_setting_that_it_does_not_use(command, flag, value):
    refused(command, flag, value, status=2, saying="does not use that setting")
    assert f"  {flag} " not in outflank(command, "--help").out


def test_a_setting_that_would_be_ignored_is_refused_however_it_is_given():
    refused("analyze - --strategy ab-diff", pipe="f5\n", status=2, saying="needs master or pointy")
    assert gtp("set human white") == ["? human: this setting is not used here"]
    assert "ponder: this setting is not used here" in outflank("play", input="set ponder on\n").out


def test_a_player_to_imitate_must_be_in_the_database():
    outflank("db import -", pipe='[Black "Ann Lee"]\n[White "Bo"]\n\nf5d6\n')
    refused("--imitate Anne", saying="no player 'Anne'")
    refused("play --white.imitate Anne", saying="no player 'Anne'")
    refused("match --player depth=1,imitate=Anne --player random", saying="no player 'Anne'")
    refusal, imitated, _ = gtp("set imitate Anne", "get imitate", "genmove b", flags="--imitate lee")
    assert refusal.endswith("no player 'Anne'")
    assert imitated == "= lee"


@pytest.mark.heavy
@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="there is no /proc")
def test_the_threads_of_analyze_share_one_hash():
    def peak_in_mebibytes(hash):
        # The tables are reserved whole, so the peak of the address space shows their sizes.
        with start("analyze games --depth 1 --threads 4 --hash", hash) as analysis:
            analysis.read()
            return int(re.search(r"VmPeak:\s*(\d+)", read(f"/proc/{analysis.pid}/status"))[1]) // 1024

    write("games", "f5d6\n" * 400)
    assert peak_in_mebibytes(1024) - peak_in_mebibytes(4) < 1800
