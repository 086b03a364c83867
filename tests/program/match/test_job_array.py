from pathlib import Path

import pytest

from harness import ROOT, run
from harness.matches import match

JOB = "--player vega --player capella --games 16 --seed 1"


def run_task(task, array, shards="", status=0):
    """Runs one task with the variables that sbatch's manual gives an array."""
    slurm = {"ID": task, "COUNT": len(array), "MIN": array[0], "MAX": array[-1]}
    env = {f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in slurm.items()} | {"SHARDS": str(shards)}
    return run("bash", ROOT / "scripts/cluster/array.sbatch", "results match", JOB, env=env, status=status)


def submit(array, shards=""):
    for task in array:
        run_task(task, array, shards)


def refusal_of(array, shards=""):
    return run_task(array[0], array, shards, status=2).err


@pytest.mark.parametrize("first, shards, lost, second", [
    ([0, 1, 2, 3], "", [], []),
    ([1, 2, 3, 4], "", [1, 2], [1, 2]),
    ([0, 1, 2, 3], "", [1, 4], [0, 1]),
    ([1, 2, 3, 4], "", [2, 4], [2, 4]),
    ([1, 3], 4, [], [2, 4]),
])
def test_an_array_may_count_from_0_or_1_and_any_of_its_tasks_may_be_run_again(first, shards, lost, second):
    submit(first, shards)
    for shard in lost:
        Path(f"results/{shard}.ggf").unlink()
    submit(second)
    files = sorted(Path("results").glob("[!.]*"))
    assert [file.name for file in files] == ["1.ggf", "2.ggf", "3.ggf", "4.ggf"]
    assert match("--merge", files).lines[:3] == match(JOB).lines[:3]


def test_an_array_that_does_not_tell_the_size_of_its_job_is_refused():
    assert "SHARDS=N" in refusal_of([1, 3, 5])
    assert "SHARDS=N" in refusal_of([2, 3])
    assert "not a number" in refusal_of([1], shards="all")
    submit([1, 2, 3])
    Path("results/.shards").unlink()
    assert "3.ggf is from a job of more" in refusal_of([1, 2])


def test_an_array_that_does_not_fit_the_size_of_its_job_is_refused():
    assert "do not fit" in refusal_of([0, 1, 2], shards=2)
    submit([1, 2])
    assert "do not fit" in refusal_of([1, 2, 3])
    assert "holds a job of 2 shards" in refusal_of([1], shards=3)
