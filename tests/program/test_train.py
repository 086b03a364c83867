import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from harness import file_size_limit, outflank, read, refused, snapshot, start, wait_until, write


@pytest.mark.heavy
def test_a_tiny_training_run_gives_the_same_usable_files_on_any_number_of_threads_and_after_a_kill():
    train = "train --preset tiny --out"
    outflank(train, "a --threads 1")
    # The system kills the first run as it writes its first weights. We kill the second a generation later.
    outflank(train, "b", preexec_fn=file_size_limit(200), status=-signal.SIGXFSZ)
    with start(train, "b --threads 2", stdout=subprocess.DEVNULL) as second:
        wait_until(lambda: os.path.exists("b/generation-02.weights") or second.poll() is not None)
    assert second.returncode == -signal.SIGKILL
    outflank(train, "b --threads 3 --shard 2/2")
    # This is what a kill among the refinements leaves.
    for pattern in ("master.weights", "*policy*", "refinement-[12].weights", "refinement-1-2"):
        paths = list(Path("b").glob(pattern))
        assert paths
        for path in paths:
            (shutil.rmtree if path.is_dir() else os.remove)(path)
    outflank(train, "b")
    assert snapshot("a") == snapshot("b")

    history = outflank("train show a/master.weights").out
    for step in (
        "generation-02: 300 games", "refinement-1-2: 100 games, depth 2", "policy-games: 200 games",
        "second-policy-2: 100 games, depth 2, exact-empties 6, uneven", "\npolicy: ",
        "calibrate: 40 positions",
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
