"""What people type without reading the manual first."""

import pytest

from harness import outflank, refused, write

ENDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3f1g8h2f2"


@pytest.mark.parametrize("topic", ["", "hint", "db", "db show", "train fit"])
def test_help_is_the_same_as_the_flag(topic):
    expected = outflank(topic, "--help").out
    assert expected.startswith(f"Usage: outflank {topic}")
    assert outflank("help", topic).out == expected


@pytest.mark.parametrize("typed, nearest", [
    ("hnit", "hint"), ("analyse", "analyze"), ("help slove", "solve"), ("db imprt", "import"),
    ("hint --dept 3", "--depth"), ("hint --movetime=1", "--move-time"), ("--thread 2", "--threads"),
])
def test_a_misspelt_name_suggests_the_nearest(typed, nearest):
    refused(typed, status=2, saying=f"; did you mean '{nearest}'?")


@pytest.mark.parametrize("typed", ["frobnicate", "hint --frobnicate", "solve --pondr on"])
def test_nothing_is_suggested_if_no_usable_name_is_near(typed):
    assert "did you mean" not in outflank(typed, status=2).err


def test_a_value_may_start_with_a_dash():
    board = "-" * 27 + "OX------XO" + "-" * 27 + " X"
    assert outflank("hint --json --depth 1 --contempt -50 --position", [board]).json["board"] == board
    assert outflank("match --player vega --player vega --games 2 --sprt -5,0").out


def test_only_a_switch_or_a_list_may_be_repeated():
    refused("hint --depth 1 --depth 2", status=2, saying="--depth is given twice")
    assert outflank("hint --position f5 --depth 1 --json --json").json["moves"]


@pytest.mark.parametrize("position", ["f5d6", "Tiger", "-" * 27 + "OX------XO" + "-" * 27 + " O"])
def test_hint_takes_a_position_as_its_operand(position):
    flags = "--depth 3 --book off"
    assert outflank("hint", [position], flags).out == outflank("hint --position", [position], flags).out


def test_solve_takes_a_position_as_its_operand():
    assert outflank("solve", ENDGAME, "--json").json["moves"][0]["kind"] == "exact"


def test_analyze_takes_moves_as_its_operand():
    flags = "--depth 2 --threads 1 --json"
    assert outflank("analyze f5d6c3", flags).json == outflank("analyze -", flags, input="f5d6c3").json


def test_a_file_takes_precedence_over_the_position_of_its_name():
    write("f5", "f5d6\nf5f6\n")
    assert len(outflank("hint f5 --depth 1 --json").records) == 2
    assert len(outflank("hint --position f5 --depth 1 --json").records) == 1


@pytest.mark.parametrize("command", ["hint", "solve", "analyze"])
def test_an_operand_that_is_neither_gets_both_causes(command):
    refused(command, "f5d7", saying="f5d7: No such file or directory, and it is not a position: move 2, d7")
    refused(command, [""], saying="neither a file nor a position")
