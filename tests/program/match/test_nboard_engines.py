from pathlib import Path
from typing import NamedTuple

import pytest

from harness import lines_with, read, refused
from harness.matches import match


class Game(NamedTuple):
    forfeits: list
    warnings: str
    log: str


def game_with_mock(name, manner, fields):
    Path("log").unlink(missing_ok=True)
    result = match(
        f"--player 'command=mock_engine nboard {manner},protocol=nboard,{fields}' --player max-diff",
        "--games 1 --margin 1000 --log log --json", env={"MOCK_NAME": name})
    return Game(result.json["forfeits"], result.err, read("log"))


@pytest.mark.parametrize("limit", ["clock=0.3+0.001", "move-time=0.005", "clock=0.3,depth=20"])
def test_ntest_is_stopped_when_its_time_for_a_move_is_up_and_is_sent_no_fraction_of_a_second(limit):
    game = game_with_mock("Ntest60", "obedient", limit)
    assert game.forfeits == [0, 0]
    assert len(lines_with(game.warnings, "reads no clock")) == 1
    assert game.log.count("< ping") >= game.log.count("< go") + 2
    assert "0:00." not in game.log


def test_an_engine_that_may_read_its_clock_gets_the_fractions_and_is_left_to_think():
    log = game_with_mock("Outflank", "quick", "clock=2.5+0.25").log
    assert "TB[0:02.500/0:00.250/0:00]" in log
    assert log.count("< ping") == 2
    assert "TB[0:02.500/" in game_with_mock("Mock", "quick", "clock=2.5,depth=4").log
    assert "TB[0:02/" in game_with_mock("Mock", "quick", "clock=2.5,depth=4,fractions=off").log


def test_an_engine_that_has_drawn_on_its_margin_is_not_left_to_find_its_flag_fallen():
    log = game_with_mock("Outflank", "quick", "clock=0.001").log
    assert log.count("TB[0:00.001/") == log.count("< go") + 1


@pytest.mark.slow
def test_a_trial_move_shows_whether_an_unknown_engine_reads_its_clock_can_be_stopped_or_is_refused():
    assert "reads no clock" not in game_with_mock("Mock", "quick", "clock=10").warnings
    game = game_with_mock("Mock", "obedient", "clock=0.2")
    assert "reads no clock" in game.warnings
    assert game.forfeits == [0, 0]
    refused(
        "match --player 'command=mock_engine nboard stubborn,protocol=nboard' --player random --clock 1",
        saying="give it a depth=N")
