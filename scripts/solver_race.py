#!/usr/bin/env python3
"""Times Outflank and other solvers on the same positions, turn about, and prints the ratios.

A peer is NAME=COMMAND, where {} stands for a file of bare boards. Its time is the one that it prints as
"N nodes in T", as Egaroucid and Edax do. Outflank's includes clearing its table and proving its line.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from harness import boards_in, print_table, records


def run_outflank(lines: list[str], hash_size: int, threads: int) -> Counter[str]:
    flags = ["--no-config", "--hash", hash_size, "--threads", threads, "--one-at-a-time"]
    answers = records("solve", *flags, stdin="\n".join(lines))
    return Counter(nodes=sum(each["nodes"] for each in answers),
                   milliseconds=round(1000 * sum(each["seconds"] for each in answers)))


def run_peer(command: str, lines: list[str]) -> Counter[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".obf") as file:
        print(*(line.split(";")[0] for line in lines), sep="\n", file=file, flush=True)
        words = [word.replace("{}", file.name) for word in shlex.split(command)]
        output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    totals = re.findall(r"(\d+) nodes in\s+([\d:.]+)", output)
    if not totals:
        raise SystemExit(f"{command} printed no total:\n{output}")
    seconds = 0.0
    for part in totals[-1][1].split(":"):
        seconds = 60 * seconds + float(part)
    return Counter(nodes=int(totals[-1][0]), milliseconds=round(1000 * seconds))


def run_turn(lines: list[str], options: argparse.Namespace) -> dict[str, Counter[str]]:
    results = {"Outflank": run_outflank(lines, options.hash, 1)}
    if options.threads:
        results[f"Outflank, {options.threads} threads"] = run_outflank(lines, options.hash, options.threads)
    for name, command in (peer.split("=", 1) for peer in options.peer):
        results[name] = run_peer(command, lines)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", help="positions, a line each; any answers are checked")
    parser.add_argument("--first", type=int, help="use only so many")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--turns", type=int, default=5, help="parts into which the file is cut (default 5)")
    parser.add_argument("--lanes", type=int, default=1, help="parts that are raced side by side (default 1)")
    parser.add_argument("--hash", type=int, default=64, help="Outflank's table in MiB (default 64)")
    parser.add_argument("--threads", type=int, help="also run Outflank with so many")
    options = parser.parse_args()

    lines = boards_in(options.file, options.first)
    parts = [lines[turn::options.turns] for turn in range(min(options.turns, len(lines)))]
    totals: dict[str, Counter[str]] = {}
    with ThreadPoolExecutor(options.lanes) as pool:
        for results in pool.map(lambda part: run_turn(part, options), parts):
            for name, result in results.items():
                totals.setdefault(name, Counter()).update(result)
    ours = totals["Outflank"]["milliseconds"]
    print_table(["Solver", "Seconds", "Million nodes", "Outflank's time over this"],
                ([name, f"{total['milliseconds'] / 1000:.1f}", f"{total['nodes'] / 1e6:.0f}",
                  f"{ours / max(total['milliseconds'], 1):.2f}"] for name, total in totals.items()))


if __name__ == "__main__":
    main()
