import fcntl
import os
import shutil
from pathlib import Path

import pytest

from harness import (
    append, copy_samples, has_contents, outflank, read, refused, snapshot, start, wait_until, write,
)


@pytest.fixture(autouse=True)
def samples(own_folder):
    copy_samples("formats/1")


def check_refused(command, cause, **options):
    """The command must fail before work that would take hours, and change nothing."""
    before = snapshot()
    assert refused(command, saying=cause, timeout=100, **options).out == ""
    assert snapshot() == before


def test_a_match_refuses_an_output_that_is_one_of_its_inputs():
    match = "match --player vega --resume --player"
    os.link("match.ggf", "hard")
    check_refused(f"{match} sirius --openings match.ggf --out hard", "is also an input")
    write("openings", "f5\n")
    with open("openings") as openings:
        check_refused(f"{match} sirius --openings - --out openings", "is also an input", stdin=openings)
    os.symlink("evolution/best.txt", "soft")
    check_refused(f"{match} evolved:evolution/best.txt --out soft", "is also an input")
    check_refused(f"{match} book=own.book --out own.book", "is also an input")


@pytest.mark.parametrize("command", [
    "train fit games --out games/part-000001.games",
    "train fit games --model squares --out games/selfplay.txt",
    "train fit games --model pointy --weights master.weights --out master.weights",
    "train policy games --weights pointy.weights --out games/part-000001.games",
    "train calibrate games --weights pointy.weights --out games/part-000001.games",
])
def test_a_fit_refuses_an_output_that_is_one_of_its_inputs(command):
    check_refused(command, "is also an input")


def test_an_evolution_refuses_to_replace_its_opponent():
    os.remove("evolution/checkpoint")
    check_refused("evolve --opponent evolved:evolution/best.txt --out evolution", "is also an input")


def test_an_evolution_refuses_to_replace_its_settings_with_others():
    append("evolution/evolve.ini", "# mine\n")
    check_refused("evolve --config evolution/evolve.ini --generations 3 --out evolution", "is also an input")


@pytest.mark.parametrize("command, cause", [
    ("match --player master,depth=40 --player vega --out no/such", "no/such: No such file"),
    ("train fit games --epochs 1000 --out no/such", "no/such: No such file"),
    ("train fit games --epochs 1000 --out games", "games: Is a directory"),
    ("train calibrate games --weights master.weights --depth 20 --out no/such", "No such file"),
    ("train selfplay --depth 40 --out train.txt/games", "Not a directory"),
    ("train --out train.txt", "Not a directory"),
    ("evolve --resume --generations 100000 --out evolution", "Is a directory"),
])
def test_an_output_that_cannot_be_written_is_found_before_the_work(command, cause):
    os.mkdir("evolution/best.svg")
    check_refused(command, cause)


@pytest.mark.parametrize("file, contents, command, cause", [
    ("part-000001.games", "mine\n", "train merge games", "is not from this job"),
    ("stats.csv", "mine\n", "evolve", "is not from this job"),
    ("evolve.ini", "games = 5 # mine\n", "evolve", "is not from this job"),
    ("checkpoint", "mine\n", "evolve", "not an Outflank checkpoint"),
])
def test_a_job_replaces_no_file_of_the_users_in_its_folder(file, contents, command, cause):
    write(f"run/{file}", contents)
    check_refused(f"{command} --out run", cause)


def test_a_job_replaces_no_file_from_another_job():
    os.remove("games/selfplay.txt")
    check_refused("train selfplay --games 5 --depth 1 --out games", "is not from this job")
    os.mkdir("run")
    shutil.copy("squares.weights", "run")
    check_refused("train --preset tiny --out run", "is not from this job")
    write("positions", "f5\n")
    check_refused("hint positions --depth 1 --shard 1/1 --out match.ggf", "not a shard's answers")


def test_an_evolution_knows_its_opponents_files_by_their_contents_and_keeps_an_ini_file_that_it_agrees_with():
    ini = "# mine\nopponent = evolved:rival\npopulation = 4\ngames = 2\ngenerations = 2\njudging-games = 2\n"
    write("run/evolve.ini", ini)
    write("rival", "x\n")
    outflank("evolve --config run/evolve.ini --out run")
    assert read("run/evolve.ini") == ini
    write("rival", "y\n")
    refused("evolve --resume --out run", saying="this run has other parameters")


def is_locked(path):
    try:
        with open(path) as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False


@pytest.mark.parametrize("job", [
    "evolve --out {}",
    "train --out {}",
    "train selfplay --depth 30 --shard 2/3 --out {}",
    "train calibrate games --weights master.weights --depth 20 --out {}/weights",
    "solve positions --shard 1/1 --out {}/1",
])
def test_a_jobs_folder_or_file_has_one_writer_and_the_next_run_clears_what_a_kill_has_left(job):
    write("positions", "f5\n")
    os.mkdir("out")
    os.symlink("out", "link")
    with start(job.format("out"), "--threads 1"):
        wait_until(lambda: any(map(is_locked, Path("out").glob(".*.lock"))))
        refused(job.format("link"), "--threads 1", timeout=100, saying="another process is writing")
    outflank("train fit games --model squares --out out/later")
    assert not list(Path("out").glob(".outflank*"))


def test_a_match_file_has_one_writer():
    job = "match --player vega --player random --games 1000000000 --resume --out"
    with start(job, "m"):
        wait_until(lambda: has_contents("m"))
        os.link("m", "hard")
        refused(job, "hard", timeout=100, saying="hard: another process is writing")
