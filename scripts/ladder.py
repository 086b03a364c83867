#!/usr/bin/env python3
"""Plays each level against the one below, and every other strategy against the nearest levels."""

import argparse
import math

from harness import match, print_table

TOP_LEVEL = 12

# Each with a level of about its strength.
OTHERS = {"random": 1, "max-diff": 1, "capella": 1, "formula:10/(white+y)": 1, "max-weighted-diff": 1,
          "minimax-diff": 1, "ab-diff": 1, "squares": 2, "minimax-weighted-diff": 2, "ab-weighted-diff": 2,
          "vega": 2, "sirius": 3, "pointy,depth=4": 7}


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each pairing (default 200)")
    games = parser.parse_args().games

    ladder = {"level=1": (0.0, "", "")}
    pairings = [(f"level={level}", level - 1) for level in range(2, TOP_LEVEL + 1)] + list(OTHERS.items())
    for player, level in pairings:
        score = match(player, f"level={level}", games, "--openings", "balanced")["score"]
        ladder[player] = (ladder[f"level={level}"][0] + elo(score), f"{score:.1%}", f"level {level}")
    print_table(["Player", "Elo", "Score", "Against"],
                ([f"`{player}`", f"{rating:.0f}", score, opponent]
                 for player, (rating, score, opponent) in sorted(ladder.items(), key=lambda row: -row[1][0])))


if __name__ == "__main__":
    main()
