import re

import pytest

from harness import outflank


@pytest.mark.parametrize("arguments", [
    "nonsense", "--depth 0", "--nonsense", "perft", "hint a b", "match --player vega", "train",
])
def test_bad_usage_has_status_2(arguments):
    outflank(arguments, status=2)


@pytest.mark.parametrize("arguments", [
    "hint absent", "--config absent", "--weights absent", "hint --position f5f5",
])
def test_bad_input_has_status_1(arguments):
    outflank(arguments, status=1)


def test_output_that_cannot_be_written_has_status_1():
    with open("/dev/full", "w") as full:
        outflank("perft 1", stdout=full, status=1)


@pytest.mark.parametrize("subcommand", [
    "", "hint", "solve", "match", "train", "train fit", "analyze", "convert", "play", "book", "book build",
    "book deepen", "evolve", "perft", "bench",
])
def test_every_help_has_an_example(subcommand):
    assert "Example:" in outflank(subcommand, "--help").out


def test_perft_counts_the_leaves():
    assert outflank("perft 5").out.endswith(" 1396\n")


def test_the_version_names_the_kernels():
    assert re.search(r"\((portable|avx2|avx512|avx2, avx512|neon);", outflank("--version").out)
