import os
import signal
import subprocess
from pathlib import Path

import pytest

from harness import file_size_limit, outflank, read, refused, snapshot, start, wait_until, write


@pytest.mark.heavy
def test_a_tiny_training_run_gives_the_same_usable_files_on_any_number_of_threads_and_after_a_kill():
    train = "train --preset tiny --device cpu --out"
    outflank(train, "a --threads 1")
    # The system kills the first run as it writes a checkpoint. We kill the second among the generations.
    outflank(train, "b", preexec_fn=file_size_limit(20), status=-signal.SIGXFSZ)
    with start(train, "b --threads 2", stdout=subprocess.DEVNULL) as second:
        wait_until(lambda: os.path.exists("b/teacher-games-02") or second.poll() is not None)
    assert second.returncode == -signal.SIGKILL
    with start(train, "b --threads 3 --shard 2/2", stdout=subprocess.DEVNULL) as third:
        wait_until(lambda: os.path.exists("b/pupil.checkpoint") or third.poll() is not None)
    assert not os.path.exists("b/master.weights")
    resumed = outflank(train, "b").err
    assert "policy: " in resumed and "generation" not in resumed and "pupil 1 of 2" not in resumed
    assert snapshot("a") == snapshot("b")

    history = outflank("train show a/master.weights").out
    for step in (
        "width 256", "teacher-games-02: 300 games, depth 2", "\ngeneration 2: ", "\npupil 2 of 2: ",
        "\npolicy: ", "calibrate: 40 positions",
    ):
        assert step in history
    outflank("hint --position f5 --strategy squares:a/squares.weights")
    for model in ("master", "pointy"):
        hint = outflank(f"hint --position f5 --book off --depth 6 --weights a/{model}.weights")
        assert "estimate 6" in hint.out
    refused(train, "a --seed 2", saying="the folder holds 'outflank train 1: preset tiny, seed 1'")


@pytest.mark.slow
def test_the_steps_run_alone_shards_make_the_same_games_a_lost_one_is_noticed_and_fitting_learns():
    def error_of(weights):
        return float(outflank("train validate parts --weights", weights).out.split()[-1])

    play = "train selfplay --games 4100 --depth 1 --exact-empties 4"
    outflank(play, "--out whole")
    outflank(play, "--out parts --shard 1/2")
    refused("train fit parts --out w", saying="part-000002.games is missing")
    outflank(play, "--out parts --shard 2/2")
    assert snapshot("whole") == snapshot("parts")
    untrained_error = error_of("none")
    for model in ("master", "pointy"):
        outflank("train fit parts --out w --model", model)
        outflank("train calibrate parts --weights w --positions 20 --depth 4")
        assert error_of("w") < 0.7 * untrained_error
    assert outflank("train show w").out.startswith("self-play: games 4100, depth 1, exact-empties 4")


def test_uneven_games_are_a_job_of_their_own_and_only_a_network_is_centred():
    play = "train selfplay --games 200 --depth 2 --exact-empties 4"
    outflank(play, "--out even")
    refused(play, "--out even --uneven", saying="exact-empties 4, uneven, seed 1")
    outflank(play, "--out uneven --uneven")
    outflank("train fit uneven --weights master --epochs 1 --out w")
    outflank("train centre even --weights w")
    games, *later_steps = outflank("train show w").lines[-3:]
    assert games.startswith("self-play: games 200, depth 2, exact-empties 4, uneven")
    assert any(step.startswith("centre: ") for step in later_steps)

    outflank("train fit even --model pointy --out p")
    before = Path("p").read_bytes()
    refused("train centre even --weights p", saying="only master's weights can be centred")
    assert Path("p").read_bytes() == before


def test_a_fit_does_not_replace_a_file_of_games_unless_it_is_forced():
    outflank("train selfplay --games 40 --depth 1 --out games")
    write("mine.txt", "f5d6\n")
    refused("train fit games --model squares --out mine.txt", saying="--force")
    assert read("mine.txt") == "f5d6\n"
    outflank("train fit games --model squares --out mine.txt --force")
    assert read("mine.txt").startswith("OFLKSQRS")


def test_a_design_can_be_tried_and_a_bad_one_is_refused():
    outflank("train selfplay --games 300 --depth 1 --exact-empties 4 --out games")

    def error_of(*command):
        return float(outflank("train", *command).out.split()[-1])

    design = "--add c3d3c4 --add-flagged a1b2 --remove a1b1c1d1e1a2b2c2d2e2 --hidden 32"
    assert error_of("try games", design) < 0.9 * error_of("validate games --weights none")
    for flags, cause in (
        ("--add a1b9", "not a list of squares"), ("--add a1b1a1", "has a square twice"),
        ("--add-flagged a1b1c1d1e1f1g1", "more than 6 squares"), ("--width 100", "not a multiple of 128"),
        ("--remove a1", "is not one of the shapes a1b1c1a2"), ("--add a1b1 " * 4, "make 98 patterns"),
    ):
        refused("train try games", flags, saying=cause)


def test_a_gpu_that_cannot_be_used_is_refused_before_any_work(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    refused("train --preset tiny --out run --device cuda", saying="--device: no GPU can be used: ", status=2)
    refused("train --preset tiny --out run --device gpu", saying="is not cpu, cuda or auto", status=2)
    assert not os.path.exists("run")
