#!/usr/bin/env python3
"""Prints the root-mean-square error of shallow searches, on positions with `; SCORE` after each."""

import argparse
import math

from harness import boards_in, print_table, records


def error(lines: list[str], player: list[str], depth: int) -> str:
    flags = ["--no-config", "--book", "off", "--depth", depth]
    answers = records("hint", *player, *flags, stdin="\n".join(lines))
    misses = [(answer["moves"][0]["score"] if answer["moves"] else answer["score"]) - int(line.split(";")[1])
              for line, answer in zip(lines, answers, strict=True)]
    return f"{math.sqrt(sum(miss * miss for miss in misses) / len(misses)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("weights", nargs="*", default=["master", "pointy"], help="files, master or pointy")
    options = parser.parse_args()
    lines = boards_in(options.file)
    players = {name: ["--strategy" if name in ("master", "pointy") else "--weights", name]
               for name in options.weights}
    print_table(["Evaluation", "Depth 1", "Depth 4"],
                ([name, error(lines, flags, 1), error(lines, flags, 4)] for name, flags in players.items()))


if __name__ == "__main__":
    main()
