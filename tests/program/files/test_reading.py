import json
from pathlib import Path

import pytest

from harness import copy_samples, gtp, lines_with, moves_in, outflank, read, refused, start, write
from harness.matches import ggf_moves, match


@pytest.fixture(autouse=True)
def samples(own_folder):
    copy_samples("faults")


@pytest.mark.parametrize("file, format, expected", [
    ("short-lines.txt", "moves", "f5f6\ne6f4\nd3c5\nc4c3\n"),
    ("board-semicolon-moves.txt", "board",
     "-----------XO-----XXX-----OXXX---O-XXX----X------X-------------- O\n"),
    ("semicolon-in-name.csv", "moves", "f5d6c3d3c4\nf5f6e6f4e3\nc4e3f6e6f5\nf5f4e3f6d3\n"),
    ("pgn-repeated-tag.pgn", "moves", "e6f6g6d6c6g7g8b6\n"),
    ("ggs-size-prefix.txt", "board", "------------------O-O----XXOO----XXXO------XXO--------O--------- X\n"),
    ("named-lines.txt", "moves", "e6d6c7d7c6\nc4e3f6c6f2b3c5\n"),
    ("sgf-xboard-pass.sgf", "moves", "d3c3e6d2d1e1b2c1d6\n"),
    ("gogui.sgf", "moves", "f5d6c3\n"),
    ("mirrored-start.txt", "board", "------------------O--X---XXOX------XOO-----XX-----OXX----------- X\n"),
    ("joined-diagram.txt", "board", "OOOOOOOXOOOOOOOOOOXOOOOOOXOXXXOOOOOXOXOOOOXOXXXXOXOXXXXXXOOOOOOO X\n"),
])
def test_files_from_other_programs_give_their_right_games_named_or_on_stdin(file, format, expected):
    for operand, stdin in ((file, ""), ("-", Path(file).read_bytes())):
        result = outflank("convert", operand, "--to", format, input=stdin)
        assert result.out == expected
        assert ("mirrored start" in result.err) == (file == "mirrored-start.txt")
        assert ("--split" in result.err) == (file == "short-lines.txt")


def test_a_grid_may_show_its_centre_discs():
    [game] = moves_in("grid-centre-discs.txt")
    assert game.startswith("f5f6d3f4g5c4")
    assert len(game) == 120


def test_othello_quest_says_how_a_game_ended():
    assert "RE[+64.000:r]" in outflank("convert quest-result.json --to ggf").out
    lost_on_time = read("quest-result.json").replace("RESIGN", "TIMEUP")
    assert "RE[+64.000:t]" in outflank("convert - --to ggf", pipe=lost_on_time).out


def test_bitboards_are_refused_with_the_reason():
    refused(
        "convert hex-bitboards.txt --to board",
        saying="hexadecimal, and programs disagree on the order of its bits")


def test_hint_and_solve_answer_each_row_of_a_table_and_each_line_of_a_script():
    assert len(outflank("hint comma.csv --depth 1").lines) == 2
    assert len(outflank("hint semicolons.csv --depth 1").lines) == 1
    # A pipe is judged by what arrives with its first line. So short a table arrives in one write.
    assert len(outflank("hint --depth 1", pipe=f"Club night,,\n{read('comma.csv')}Total,2,\n").lines) == 2
    from_table = outflank("solve csv-heading.csv").lines
    assert [line.split()[:2] for line in from_table] == [["h4", "-16"], ["c7", "-2"]]
    from_script = outflank("solve", input=read("script-comment.scr")).lines
    assert [line.split()[1] for line in from_script] == ["-10", "2"]


@pytest.mark.parametrize("file, flags, games", [
    ("wrapped.txt", "", 1),
    ("semicolon-in-name.csv", "", 4),
    ("gogui.sgf", "", 1),
    ("games.wtb", "", 2),
    ("short-lines.txt", "--split lines", 4),
    ("short-lines.txt", "--split ends", 1),
])
def test_every_command_sees_the_same_games(file, flags, games):
    write("wrapped.txt", "My game\n1. f5 d6\n2. c3")
    outflank("convert comma.csv -o games.wtb")
    boards = outflank("convert", file, flags, "--to board")
    named = outflank("hint", file, flags, "--json --strategy random")
    piped = outflank("hint", flags, "--json --strategy random", pipe=Path(file).read_bytes())
    reviews = outflank("analyze", file, flags, "--depth 1 --json")
    assert boards.err == named.err == piped.err == reviews.err == ""
    for hints in (named, piped):
        assert [answer["board"] for answer in hints.records] == boards.lines
    assert len(reviews.records) == games
    gtp(f"load {file} {flags}", "save board loaded")
    assert read("loaded") == f"{boards.lines[0]}\n"


def test_every_command_has_the_flag_that_divides_games():
    one_game = "short-lines.txt --split ends"
    played = match("--player random --player random --games 1 --out m.ggf --openings", one_game)
    assert ggf_moves(read("m.ggf"))[:6] == ["F5", "F6", "E6", "F4", "D3", "C5"]
    added = outflank("book add", one_game, "--depth 1 --standalone --out b.book")
    assert "9 positions" in added.out
    assert played.err == added.err == ""
    assert "--split" in gtp("load short-lines.txt")[0]


def test_a_live_stream_gets_an_answer_for_each_line_good_or_bad_before_the_next_arrives():
    is_good = {
        "nonsense": False, "f5f6": True, "e6f4": True, "f5d6c": False, "X" * 63 + "-": True,
        "X" * 20 + "O": False, "see a1 here": False}
    with start("hint --strategy random --json", stderr=None) as hints:
        for number, line in enumerate(is_good, 1):
            hints.send(line)
            answer = json.loads(hints.read())
            assert answer["line"] == number
            assert ("error" not in answer) == is_good[line]


def test_a_line_of_prose_in_a_list_gets_an_error_or_under_a_title_a_note():
    untitled = outflank("hint --strategy random", input="f5\nnonsense\nf5d6\n", status=1)
    assert untitled.lines[1] == "error line 2"
    titled = outflank("hint --strategy random", input="Openings\nf5\nf5d6\n")
    assert len(titled.lines) == 2
    assert "line 1: the line holds no position" in titled.err


@pytest.mark.parametrize("command", [
    "convert game --to ggf", "convert game --to pgn", "convert game --to sgf", "analyze game --depth 1",
    "analyze game --depth 1 --json",
])
def test_control_characters_in_a_name_never_reach_the_terminal(command):
    write("game", '[Black "a\x7fb\x9bc\x1bd"]\n1. f5\n')
    assert len(lines_with(outflank(command).out, "a b c d")) == 1
