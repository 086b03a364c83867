import os
import re
import shutil
from pathlib import Path

import pytest

from harness import EXAMPLE_MOVES, append, outflank, read, refused, snapshot, start, wait_until, write

HINT = "hint positions --depth 2 --moves 2 --book off"


def run_shard(number, flags=""):
    outflank(HINT, f"--shard {number}/3 --threads {number} --out {number}", flags, status=None)


@pytest.fixture
def three_shards(own_folder):
    """The files 1, 2 and 3 answer a list that has a bad line and a finished game in it."""
    write("positions", f"f5\n% a comment\nf5d6\nf5f5\n{EXAMPLE_MOVES}\nf5f6\nf5f4\nd3\n")
    for number in (1, 2, 3):
        run_shard(number)


def test_merged_shards_say_what_one_process_says_and_a_shard_alone_prints_its_share(three_shards):
    assert refused("hint --merge 3 1 2", saying="positions: line 4") == outflank(HINT, status=1)
    assert [answer["line"] for answer in outflank(HINT, "--json --shard 2/3").records] == [3, 6]


def test_a_merge_of_positions_notices_a_shard_that_is_lost_or_doubled(three_shards):
    refused("hint --merge 1 3", saying="shard 2/3 is missing")
    shutil.copy("2", "4")
    refused("hint --merge 1 2 3 4", saying="shard 2/3 is there twice")


def test_a_merge_of_positions_notices_a_damaged_shard(three_shards):
    first, second = read("1"), read("2")
    write("1", re.sub(r"^7.*\n", "", first, flags=re.MULTILINE))
    refused("hint --merge 1 2 3", saying="lacks position 7")
    write("1", first[:-8])
    refused("hint --merge 1 2 3", saying="not followed by 'end'")
    write("1", first)
    append("2", second.partition("\n")[2])
    refused("hint --merge 1 2 3", saying="goes on after its end")
    write("2", second.replace("answers 2", "answers 3"))
    refused("hint --merge 1 2 3", saying="version '3'")


def test_a_merge_of_positions_notices_a_shard_from_another_job(three_shards):
    run_shard(2, "--seed 5")
    refused("hint --merge 1 2 3", saying="differ in their positions, options")
    write("positions", read("positions").replace("d3", "c4"))
    run_shard(2)
    refused("hint --merge 1 2 3", saying="differ in their positions")


def test_a_shard_that_is_interrupted_leaves_no_file():
    write("positions", "f5\n")
    os.mkdir("out")
    with start("solve positions --shard 1/1 --out out/1") as solver:
        wait_until(lambda: list(Path("out").glob(".*.tmp")))
        # After another second of processor time, it is in its search.
        searching = solver.user_seconds() + 1
        wait_until(lambda: solver.user_seconds() >= searching)
        solver.terminate()
        assert solver.finish().status == 130
    assert os.listdir("out") == []


@pytest.mark.slow
def test_merged_self_play_equals_that_of_one_process_and_a_lost_or_doubled_shard_is_noticed():
    job = "train selfplay --games 2010 --depth 1 --exact-empties 4"
    for number in (1, 2):
        outflank(job, f"--shard {number}/2 --out {number}")
    refused("train merge 1 --out lost", saying="part-000002.games is missing")
    refused("train merge 1 2 1 --out doubled", saying="is there twice")
    assert outflank("train merge 2 1 --out all").out == "2010 games are in all\n"
    outflank(job, "--out one")
    assert snapshot("all") == snapshot("one")
    assert sorted(os.listdir()) == ["1", "2", "all", "one"]
