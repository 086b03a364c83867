#!/usr/bin/env python3
"""Measures hints against an OBF file in which every move has its exact score.

Any further arguments, such as `--nodes 590000`, go to `outflank hint`.
"""

import argparse
import re

from harness import boards_in, print_table, records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    options, flags = parser.parse_known_args()
    lines = boards_in(options.file)
    answers = records("hint", "--no-config", "--book", "off", *flags, stdin="\n".join(lines))
    errors, losses = [], []
    for line, answer in zip(lines, answers, strict=True):
        exact = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([-+]?\d+)", line)}
        best = max(exact.values())
        errors.append(abs(answer["moves"][0]["score"] - best))
        losses.append(best - exact[answer["moves"][0]["move"]])
    print_table(["Million nodes", "Best move", "Mean error", "Discs lost a move"],
                [[f"{sum(answer['nodes'] for answer in answers) / 1e6:.0f}",
                  f"{losses.count(0) / len(lines):.1%}", f"{sum(errors) / len(lines):.2f}",
                  f"{sum(losses) / len(lines):.2f}"]])


if __name__ == "__main__":
    main()
