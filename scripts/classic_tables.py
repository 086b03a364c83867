#!/usr/bin/env python3
"""Plays the six classic strategies against random at depths 1 to 5, in both move orders."""

import argparse
import csv
import math
import sys
import time

from harness import Record, match, print_table

STRATEGIES = ["max-diff", "max-weighted-diff", "minimax-diff", "minimax-weighted-diff", "ab-diff",
              "ab-weighted-diff"]
DEPTHS = range(1, 6)


def play(strategy: str, depth: int, order: str, games: int) -> Record:
    return match(f"{strategy},depth={depth},move-order={order}", "random", games, "--openings", "none")


def cell(strategy: str, depth: int, order: str, games: int) -> str:
    result = play(strategy, depth, order, games)
    return f"{result['wins']}, {sum(result['cpu_seconds']):.2f} s"


def check(reference: str, games: int) -> bool:
    """Compares alpha-beta, which plays as minimax does, with a table of win rates."""
    rows = []
    worst = 0.0
    with open(reference, newline="") as file:
        for known in csv.DictReader(file, delimiter="\t"):
            order = {"first": "scan", "heaviest": "weights"}.get(known["ties"])
            if order is None:
                continue
            strategy = "ab-diff" if known["measure"] == "diff" else "ab-weighted-diff"
            ours = play(strategy, int(known["depth"]), order, games)["wins"] / games
            theirs = float(known["win_pct"]) / 100
            variance = theirs * (1 - theirs) * (1 / games + 1 / int(known["games"]))
            errors = (ours - theirs) / math.sqrt(variance)
            worst = max(worst, abs(errors))
            rows.append([strategy, order, known["depth"], f"{ours:.1%}", f"{theirs:.1%}", f"{errors:+.1f}"])
    print_table(["Strategy", "Order", "Depth", "Ours", "Reference", "Standard errors"], rows)
    return worst < 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each cell (default 100)")
    parser.add_argument("--check", metavar="TSV", help="compare with these win rates instead")
    options = parser.parse_args()
    if options.check:
        sys.exit(0 if check(options.check, options.games) else "a rate is over three standard errors out")
    start = time.perf_counter()
    for order in ("weights", "scan"):
        print(f"Wins and CPU seconds, move-order {order}:\n")
        rows = ([name] + [cell(name, depth, order, options.games) for depth in DEPTHS] for name in STRATEGIES)
        print_table(["Strategy"] + [f"Depth {depth}" for depth in DEPTHS], rows)
    print(f"{time.perf_counter() - start:.1f} s in all")


if __name__ == "__main__":
    main()
