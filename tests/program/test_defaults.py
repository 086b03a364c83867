"""What `hint`, `solve`, `serve`, `match` and `evolve` do when they are given no unusual flag."""
import itertools
import os
import re
import subprocess

import pytest

from harness import (
    EXAMPLE_MOVES, Terminal, closed_pipe, core_count, outflank, read, refused, start, wait_until, write,
)


@pytest.mark.parametrize("job", ["solve", "hint --depth 50 --book off"])
def test_solve_and_a_stream_of_hints_start_a_thread_for_each_core(job):
    def threads(flags):
        with start(job, "positions", flags) as process:
            wait_until(lambda: process.user_seconds() >= 0.5)
            return len(os.listdir(f"/proc/{process.pid}/task"))

    write("positions", "f5d6\n" * core_count())
    assert threads("") - threads("--threads 1") >= core_count() - 1


def test_solve_says_at_once_that_a_position_is_too_deep_unless_it_has_a_limit():
    with start("solve --position f5") as solver:
        assert "with 59 empty squares, this position is too deep to solve" in solver.read()
    assert "too deep" not in outflank("solve --position f5 --nodes 1000").err
    assert "too deep" not in outflank("solve", input=EXAMPLE_MOVES[:100]).err


def test_at_a_terminal_the_progress_of_a_solve_goes_on_within_an_iteration():
    def has_three_lines_for_one_iteration(screen):
        iterations = re.findall(r"at depth \d*[^,]*,", screen)
        return any(len(list(lines)) >= 3 for _, lines in itertools.groupby(iterations))

    with Terminal("outflank solve --position f5") as terminal:
        terminal.watch_until(has_three_lines_for_one_iteration)


@pytest.mark.parametrize("command, cause", [
    ("solve --noise 30 --ponder on", "noise"),
    ("evolve --out run --opponent master,clock=5", "without a clock"),
    ("hint --merge a --depth 3", "--merge does not use --depth"),
    ("match --merge a --games 3", "--merge does not use --games"),
    ("match --player vega,human=white --player vega", "does not use human"),
])
def test_flags_and_settings_that_a_command_would_ignore_are_refused(command, cause):
    refused(command, status=2, saying=cause)


def test_answers_in_text_are_not_merged_as_json():
    outflank("hint --depth 1 --shard 1/1 --out a", pipe="f5\n")
    refused("hint --merge a --json", saying="hold text")


def test_an_evolutions_opponent_has_the_noise_of_its_level():
    def result(opponent, folder):
        os.mkdir(folder)
        job = "evolve --population 4 --games 2 --judging-games 20 --generations 1 --seed 1 --out run"
        return outflank(job, "--opponent", opponent, cwd=folder).out

    assert result("level=1", "noisy") != result("level=1,noise=0", "steady")


def test_a_level_in_the_settings_file_does_not_weaken_hint():
    hint = "hint --position f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6 --nodes 5000"
    write("weak.ini", "level = 4\nstrategy = ab-diff\n")
    assert outflank(hint, "--config weak.ini").out == outflank(hint).out


def test_a_closed_pipe_cuts_short_no_file_of_a_match_a_shard_or_an_evolution():
    with start("match --player vega --player random --games 2000 --progress 2 --out m") as referee:
        referee.read()
        referee.stdout.close()
        assert referee.wait() == 0
    assert read("m").count("\n") == 2000

    write("positions", "f5f5\nf5\n")
    with closed_pipe() as closed:
        unheard = {"stdout": closed, "stderr": subprocess.STDOUT}
        outflank("hint positions --depth 8 --book off --shard 1/1 --out answers", status=None, **unheard)
        outflank("evolve --population 4 --games 2 --generations 2 --out run", **unheard)
    assert read("answers").endswith("\nend\n")
    assert os.path.exists("run/best.txt")


MATCH = "match --player vega --games 2 --out games --player"


@pytest.mark.parametrize("command", [f"{MATCH} random", "hint positions --depth 1 --shard 1/1 --out games"])
def test_a_match_or_a_shard_replaces_a_file_of_other_games_only_with_force(command):
    write("games", "f5d6\n")
    write("positions", "f5\n")
    refused(command, saying="--force")
    outflank(command, "--force")
    assert not re.search("^f5d6", read("games"), re.MULTILINE)


def test_a_forced_match_replaces_a_file_only_once_it_has_a_result():
    write("games", "f5d6\n")
    assert outflank(MATCH, "command=false --force", status=1).out == ""
    refused(MATCH, "random --force --resume", status=2, saying="--force")
    assert read("games") == "f5d6\n"
