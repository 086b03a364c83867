"""What people type without reading the manual first."""

import pytest

from harness import outflank, refused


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
