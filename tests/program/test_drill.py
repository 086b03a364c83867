import contextlib
import os
import re
import shutil
import sqlite3
from pathlib import Path

import pytest

from harness import DATA, EXAMPLE_MOVES, Terminal, lines_with, outflank, refused, run, start, write
from harness.matches import match

DATABASE = Path("data/outflank/games.db")

AS_BLACK = "--repertoire lines.txt --as black"


def drill(arguments, answers="", day=1, **options):
    typed = "".join(f"{answer}\n" for answer in answers.split())
    return outflank(f"drill --today 2030-01-{day:02}", arguments, input=typed, **options)


def asked(result):
    """The moves that lead to each problem of a repertoire, in the order of asking."""
    return ["".join(re.findall("[a-h][1-8]", line)) for line in result.lines if line.startswith("After ")]


@pytest.fixture
def lines():
    write("lines.txt", "f5d6c3d3c4f4c5\nf5f6e6f4e3\n")


def test_a_drill_checks_each_answer_shows_the_best_line_and_keeps_the_score():
    problem = EXAMPLE_MOVES[:96]
    best, *_, worst = outflank("solve --moves all --json --position", problem).json["moves"]
    lost = best["score"] - worst["score"]
    write("list", f"{problem}\n{EXAMPLE_MOVES}\n{problem}\nf5\n")
    result = drill("list --once", f"d4 {best['move'].upper()} {worst['move']} skip", status=1)
    assert "Type one of " in result.out
    assert f"Right.\n{best['move']} scores {best['score']:+}: {best['move']} " in result.out
    assert f"which loses {lost}." in result.out
    assert result.lines[-1] == "That was the last one."
    assert result.lines[-2].endswith(f"Score: 1 of 3 right, {lost} discs lost.")
    assert "game 4: it has 59 empties" in result.err
    assert not DATABASE.exists()


def test_an_endgame_enters_the_schedule_only_if_it_is_failed():
    best, *_, worst = outflank("solve --moves all --json --position", EXAMPLE_MOVES[:96]).json["moves"]
    write("list", EXAMPLE_MOVES[:96])
    drill("list", best["move"])
    assert not DATABASE.exists()
    result = drill("list", f"{worst['move']} {best['move']}")
    assert "Problem 1 again, from game 1" in result.out
    assert result.lines[-1] == "Due next: 1 tomorrow."
    assert "Problem" not in drill("--due").out
    assert drill("--due", best["move"], day=2).lines[-1] == "Due next: 1 in 3 days."
    refused("drill", saying="'outflank db import'")


def test_a_drill_of_mistakes_asks_just_where_the_analysis_finds_that_players_losses():
    def count_in_drill(text, arguments):
        return len(lines_with(drill(f"--empties 10 {arguments}", "skip " * 100).out, text))

    match("--player random --player vega --games 2 --seed 1 --out m.ggf")
    outflank("db import m.ggf")
    mistakes = 0
    for review in outflank("analyze m.ggf --depth 1 --exact-empties 10 --json").records:
        colour = "black" if review["players"][0] == "random" else "white"
        late_plies = [ply for ply in review["moves"] if ply["number"] > 50]
        mistakes += sum(ply["colour"] == colour and ply["lost"] > 0 for ply in late_plies)
    assert mistakes > 0
    assert count_in_drill("The game had", "m.ggf --mistakes --player random") == mistakes
    assert count_in_drill("The game had", "--mistakes --player random") == 0
    assert count_in_drill("The game had", "--mistakes --player random --all") == mistakes
    assert count_in_drill("from the database: 10 empties", "--count 1") == 1


def test_an_estimate_forgives_a_small_loss_and_asks_only_about_a_large_one():
    opening = "f5d6c3d3c4f4"
    search = "--depth 6 --book off --moves all --json --position"
    best, second, *_, worst = outflank("hint", search, opening).json["moves"]
    assert 0 < best["score"] - second["score"] < 2 and best["score"] - worst["score"] > 6
    write("games", f"{opening}{second['move']}\n{opening}{worst['move']}\n")
    result = drill("games --mistakes --player Black --depth 6", f"{worst['move']} {second['move']}")
    assert lines_with(result.out, "Problem") == [
        "Problem 1, from game 2, move 7: 54 empties", "Problem 1 again, from game 2, move 7: 54 empties"]
    assert f"Wrong: {worst['move']} scores about " in result.out
    assert f"Right: {second['move']} is close, at about " in result.out


def test_another_players_mistake_in_the_same_position_is_not_asked():
    write("bad", "f5d6c3d3c4f4d7\n")
    write("good", "f5d6c3d3c4f4f6\n")
    assert "move 7" in drill("bad --mistakes --depth 6", "skip").out
    assert "Problem" not in drill("good --mistakes --depth 6", day=9).out


def test_a_repertoire_asks_one_colours_choices_in_the_order_of_its_lines(lines):
    result = drill(AS_BLACK, "c3 c4 c5 e6 e3")
    assert result.lines[0] == "lines.txt as black: 5 new."
    assert asked(result) == ["f5d6", "f5d6c3d3", "f5d6c3d3c4f4", "f5f6", "f5f6e6f4"]
    assert result.lines[-3:] == ["Score: 5 of 5 right.", "That was the last one.", "Due next: 5 in 3 days."]
    result = drill("--repertoire lines.txt", "f6")
    assert result.lines[0] == "lines.txt as both colours: 0 due today, 3 new, 5 not due yet."
    assert "Right. The repertoire also has d6." in result.lines


def test_transpositions_and_orientations_are_one_position():
    one_order, other_order = "f5d6c3d3c4f4c5b3", "f5d6c4d3c3f4c5b3"
    write("lines.txt", f"{one_order}c2\n{other_order}c2\nc4e3f6\n")
    assert asked(drill(AS_BLACK, "skip " * 9)) == ["f5d6", "f5d6c3d3", "f5d6c3d3c4f4", one_order, "f5d6c4d3"]
    write("turned.txt", "c4e3f6e6f5\n")
    assert "1 new, 1 not due yet" in drill("--repertoire turned.txt --as black").lines[0]


def test_a_move_that_transposes_into_another_line_is_right():
    write("lines.txt", "f5d6c4d3c5\nf5d6c3d3c4\n")
    assert "Right. The repertoire also has c5." in drill(AS_BLACK, "c4 c3").lines


def test_a_failed_position_comes_back_in_the_sitting_and_sooner_on_later_days(lines):
    result = drill(AS_BLACK, "c5 c4 c5 e6 c3 e3")
    assert "Wrong. The repertoire has c3." in result.lines
    assert asked(result) == ["f5d6", "f5d6c3d3", "f5d6c3d3c4f4", "f5f6", "f5d6", "f5f6e6f4"]
    assert result.lines[-3:] == ["Score: 4 of 5 right.", "That was the last one.", "Due next: 1 tomorrow."]
    assert drill(AS_BLACK).lines[1:] == ["Due next: 1 tomorrow.", "To practise them sooner, use --all."]
    assert drill("--status", day=2).lines[1].split()[:6] == ["1", "4", "4", "in", "2", "days"]
    assert asked(drill(AS_BLACK, "c3", day=2)) == ["f5d6"]
    # The longest overdue come first.
    assert asked(drill("--due", "skip " * 5, day=9))[-1] == "f5d6"


def test_count_limits_the_problems_but_not_their_repeats(lines):
    assert asked(drill(f"{AS_BLACK} --count 1", "c5 c5 c3 c4")) == ["f5d6"] * 3


def test_a_dropped_position_is_asked_only_with_all(lines):
    drill(AS_BLACK, "drop quit")
    assert asked(drill(AS_BLACK, day=30)) == ["f5d6c3d3"]
    assert asked(drill(f"{AS_BLACK} --all")) == ["f5d6"]


def test_the_schedule_follows_changes_to_the_repertoire(lines):
    drill(AS_BLACK, "c3 c4 c5 e6 e3")
    write("lines.txt", "f5d6c3d3c4f4f6\n")
    assert drill(AS_BLACK).lines[0] == "lines.txt as black: 0 due today, 1 new, 2 not due yet."
    assert drill("--due", day=9).lines[0] == "All drills: 2 due today."
    os.rename("lines.txt", "moved.txt")
    assert drill("--due", day=9).lines[0] == "All drills: 5 due today."
    assert "2 not due yet" in drill("--repertoire moved.txt --as black").lines[0]


def test_a_drill_that_is_killed_loses_no_answer(lines):
    with start("drill --today 2030-01-01", AS_BLACK) as program:
        program.send("c3", "c5")
        program.read_until("Wrong")
        program.kill()
    assert drill(AS_BLACK).lines[0] == "lines.txt as black: 1 due today, 3 new, 1 not due yet."


def test_answers_wait_while_the_database_is_locked(lines):
    drill(AS_BLACK, "c3")
    with contextlib.closing(sqlite3.connect(DATABASE)) as other:
        other.execute("BEGIN IMMEDIATE")
        with start("drill --today 2030-01-01", AS_BLACK) as program:
            program.send("c4", "c5")
            assert len(lines_with("\n".join(program.read_until("Score: 2")), "not saved yet")) == 1
            other.rollback()
            assert "saved" not in program.finish().out
    assert "3 not due yet" in drill(AS_BLACK).lines[0]


def test_a_read_only_schedule_is_followed_but_not_changed(lines):
    as_user = "setpriv --bounding-set -dac_override" if os.geteuid() == 0 else ""
    drill(AS_BLACK, "c3")
    DATABASE.chmod(0o444)
    if as_user and (not shutil.which("setpriv") or run(as_user, "test ! -w", DATABASE, status=None).status):
        pytest.skip("root may write any file")
    result = run(as_user, "outflank drill --today 2030-01-01", AS_BLACK, input="c4\nc5\ne6\ne3\n")
    assert "Score: 4 of 4 right." in result.lines
    assert "4 of your answers could not be saved" in result.err


def test_a_drill_goes_on_without_a_file_that_is_no_database(lines):
    write("notes", "These are not games.\n")
    result = drill(f"{AS_BLACK} --database notes", "c3")
    assert "Right." in result.lines and "will not be saved" in result.err
    assert Path("notes").read_text() == "These are not games.\n"
    refused("drill --due --database notes", saying="not a database")


def test_asking_what_is_due_makes_no_database():
    assert drill("--status").out == "Nothing has been drilled yet.\n"
    assert drill("--due").lines[-1] == "There is no position to drill."
    assert not DATABASE.parent.exists()


def test_in_a_terminal_the_board_stays_after_a_failure(lines):
    with Terminal("outflank drill", AS_BLACK) as terminal:
        terminal.watch_until(lambda screen: "to move> " in screen)
        terminal.type("c5\n")
        terminal.watch_until(lambda screen: "Press Enter to go on> " in screen)
        assert "Problem 2" not in terminal.screen
        terminal.type("\n")
        terminal.watch_until(lambda screen: "Problem 2" in screen)


@pytest.mark.parametrize("arguments, saying", [
    ("--repertoire lines.txt --mistakes", "--repertoire does not go with --mistakes"),
    ("--repertoire none", "needs a file"),
    ("--due --all", "--due does not go with --all"),
    ("--status lines.txt", "does not go with a file of games"),
    ("--mistakes", "needs a file of your games"),
    ("--depth 4", "--depth needs --mistakes"),
    ("--empties 27", "--empties"),
    ("--due --today 2030-02-30", "is not a date"),
])
def test_flags_that_do_not_fit_are_refused(lines, arguments, saying):
    refused("drill", arguments, status=2, saying=saying)


@pytest.mark.parametrize("version", [1, 2])
def test_the_schedule_is_added_to_a_database_of_an_older_version(lines, version):
    shutil.copy(DATA / f"formats/games-{version}.db", "old.db")
    games = outflank("db games --database old.db").out
    shutil.copy(DATA / f"formats/games-{version}.db", "old.db")
    assert drill(f"{AS_BLACK} --database old.db", "c3").err == ""
    assert "1 not due yet" in drill(f"{AS_BLACK} --database old.db").lines[0]
    assert outflank("db games --database old.db").out == games
