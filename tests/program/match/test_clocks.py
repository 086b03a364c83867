import pytest

from harness import refused
from harness.matches import match

ONE_GAME = "--player max-diff --games 1 --json"


def test_an_engine_may_overrun_its_clock_by_the_margin_once_in_a_game_and_not_on_every_move():
    # Each move takes at least 0.02 s, and there are more than twenty.
    player = "--player command=slow_moves.sh,clock=0.1,depth=1"
    assert match(player, ONE_GAME, "--margin 100").json["faults"] == [{}, {}]
    assert match(player, ONE_GAME, "--margin 0.2").json["forfeits"] == [1, 0]


def test_a_cpu_clock_charges_for_work_and_not_for_waiting_and_makes_another_match():
    game = f"{ONE_GAME} --cpu-clock --margin 0"
    assert match(game, "--player 'command=mock_engine slow,clock=1'").json["faults"] == [{}, {}]
    assert match(game, "--player 'command=mock_engine busy,clock=0.1'").json["faults"] == [{}, {"time": 1}]
    job = "--player vega --player random --games 2 --out m --resume"
    match(job)
    refused("match", job, "--cpu-clock", saying="other players, limits")


@pytest.mark.slow
@pytest.mark.parametrize("fault, timeout", [("hang", 1), ("spin", 1000)])
def test_under_a_cpu_clock_an_engine_that_waits_for_ever_or_works_for_ever_is_hung(fault, timeout):
    player = f"--player 'command=mock_engine {fault},clock=0.1'"
    assert match(ONE_GAME, player, "--cpu-clock --timeout", timeout).json["faults"] == [{}, {"hang": 1}]


@pytest.mark.parametrize("script", ["busy_child.sh", "busy_helper.sh"])
def test_an_engine_behind_a_script_is_charged_its_cpu_time_whether_it_runs_throughout_or_for_one_move(script):
    assert match(f"--player command={script} --player random --games 1 --json").json["cpu_seconds"][0] > 0.12
