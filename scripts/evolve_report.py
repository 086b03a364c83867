#!/usr/bin/env python3
"""Repeats the four runs of Leonid Portnoy's report over several seeds, beside two with our defaults."""

import argparse
import csv
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from harness import match, print_table, records

REPORT = "--colour black --selection proportional --elite 0 --mutation 0"
LARGER = f"{REPORT} --population 75 --generations 41"
RUNS = {
    "1: 50 for 31": f"{REPORT} --population 50 --generations 31 --games 5 --terminals lookahead",
    "2: 75 for 41": f"{LARGER} --games 5 --terminals lookahead",
    "3: no penalty, no look-ahead": f"{LARGER} --games 10 --complexity-affects-fitness off",
    "4: against squares": f"{LARGER} --games 10 --complexity-affects-fitness off --opponent squares",
}
DEFAULTS = {f"defaults, {name}": f"--terminals {name}" for name in ("general", "domain")}


class Winner(NamedTuple):
    seconds: float
    nodes: int
    looks_ahead: bool
    best_fitness: float
    own_trial: float
    against: list[float]
    squares: list[float]


def evolve(flags: str, seed: int) -> Winner:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        result = records("evolve", *flags.split(), "--seed", seed, "--out", folder)[0]
        seconds = time.perf_counter() - start
        last = list(csv.DictReader((Path(folder) / "stats.csv").read_text().splitlines()))[-1]
        player = f"evolved:{folder}/best.txt"
        against = [match(player, other, 1000, "--openings", "random:4")["score"]
                   for other in ("random", "squares", "max-diff")]
    return Winner(seconds, result["nodes"], "next_board_value" in result["formula"],
                  float(last["best_fitness"]), result["score"], against, result["squares"])


def summary(name: str, winners: list[Winner]) -> list[object]:
    scores = [[each.own_trial for each in winners], *zip(*(each.against for each in winners))]
    return [name, f"{median(each.seconds for each in winners):.1f}",
            f"{median(each.nodes for each in winners):.0f}",
            f"{sum(each.looks_ahead for each in winners)} of {len(winners)}",
            f"{median(each.best_fitness for each in winners):.0f}", *(f"{median(row):.1%}" for row in scores)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="for each of the report's runs (default 10)")
    parser.add_argument("--default-seeds", type=int, default=5, help="for each of ours (default 5)")
    options = parser.parse_args()
    plan = [(RUNS, options.seeds), (DEFAULTS, options.default_seeds)]
    results = {name: [evolve(flags, seed) for seed in range(1, seeds + 1)]
               for runs, seeds in plan if seeds > 0 for name, flags in runs.items()}
    print_table(["Run", "Seconds", "Nodes", "Look ahead", "Best fitness", "Fresh games",
                 "v. random", "v. squares", "v. max-diff"],
                (summary(name, winners) for name, winners in results.items()))
    for name, winners in results.items():
        print(f"{name}: how often the winners take a square that is legal (%)")
        shares = [100 * mean(column) for column in zip(*(each.squares for each in winners))]
        for row in range(8):
            print("".join(f"{share:4.0f}" for share in shares[8 * row:8 * row + 8]))


if __name__ == "__main__":
    main()
