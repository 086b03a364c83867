import os
import signal

import pytest

from harness import has_contents, is_running, read, refused, start, wait_until
from harness.matches import match


@pytest.mark.parametrize("player, cause", [
    ("command=/bin/false", "false does not start: it exited with status 1"),
    ("command=true,protocol=nboard --concurrency 3", "true does not start: it exited with status 0"),
    ("'command=sleep 100' --timeout 0.1", "sleep does not start: no answer in"),
    ("'command=cat absent'", "absent: No such file"),
    ("command=./absent", "cannot run ./absent"),
])
def test_an_engine_that_never_starts_is_an_error_with_its_cause_and_loses_no_game(player, cause):
    assert refused("match --out m --player vega --player random --player", player, saying=cause).out == ""
    assert not has_contents("m")


def test_a_run_of_crashes_stops_the_match_which_keeps_and_reports_its_games():
    job = "--player random --games 8 --player"
    result = match(job, "'command=mock_engine crash' --out m", status=1)
    assert "mock_engine has crashed or hung in 5 games in a row" in result.err
    assert "forfeited 5 by crash" in result.out
    assert read("m").count("\n") == 5
    assert "forfeited 8 by crash" in match(job, "'command=mock_engine crash' --max-crashes 0").out
    assert "forfeited 8 by resignation" in match(job, "'command=mock_engine resign'").out
    assert "forfeited 4 by crash" in match(job, "command=one_game.sh --max-crashes 2").out


@pytest.mark.parametrize("kill, ending", [
    (os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL),
    (os.kill, signal.SIGHUP), (os.kill, signal.SIGINT),
])
def test_killing_the_referee_ends_an_engine_that_stands_behind_a_script(kill, ending):
    with start("match --player command=deaf_child.sh --player random --timeout 900") as referee:
        wait_until(lambda: has_contents("pid"))
        kill(referee.pid, ending)
        referee.wait()
    wait_until(lambda: not is_running(int(read("pid"))))
