#!/usr/bin/env python3
"""Compares the CPU time of `convert` with that of another build of Outflank, for every format.

Each format is read once (and written as moves) and written once (from moves). The games are random ones,
with players and dates. A ratio below 1 means that this build is the faster.
"""

import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path

from harness import OUTFLANK, match, print_table

READ = ["moves", "board", "grid", "ggf", "timed.ggf", "pgn", "timed.pgn", "sgf", "wthor", "quest"]
WRITTEN = ["board", "grid", "ggf", "pgn", "sgf", "wthor"]


def cpu_seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_inputs(folder: Path, games: int) -> None:
    """Writes a file for each name in READ. Those called `timed` have a time with every move."""
    def convert(source: str, target: str) -> None:
        name = target.removeprefix("timed.")
        subprocess.run([OUTFLANK, "convert", folder / source, "--to", name, "-o", folder / target],
                       check=True)

    match("random", "random", games, "--openings", "none", "--out", folder / "timed.ggf")
    convert("timed.ggf", "timed.pgn")
    convert("timed.ggf", "moves")
    with open(folder / "quest", "w") as quest:
        for number, line in enumerate((folder / "moves").read_text().split()):
            moves = [{"m": line[at:at + 2]} for at in range(0, len(line), 2)]
            players = [{"name": f"Ada Moss {number % 500}"}, {"name": f"Ben Reed {number % 499}"}]
            date = f"2024-05-{1 + number // 20 % 31:02}"
            print(json.dumps({"created": date, "players": players, "position": {"moves": moves}}), file=quest)
    for target in WRITTEN:
        convert("quest", target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the program to compare with")
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--runs", type=int, default=3, help="how many times to run each; the fastest counts")
    options = parser.parse_args()

    def compare(source: Path, target: str) -> list[object]:
        runs = [[cpu_seconds(program, "convert", source, "--to", target)
                 for program in (OUTFLANK, options.other)] for _ in range(options.runs)]
        ours, theirs = (min(run[side] for run in runs) for side in (0, 1))
        return [source.name, target, f"{options.games / ours:,.0f}", f"{options.games / theirs:,.0f}",
                f"{ours / theirs:.2f}"]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder, options.games)
        pairs = [(source, "moves") for source in READ] + [("moves", target) for target in WRITTEN]
        pairs += [("timed.ggf", "pgn"), ("pgn", "pgn"), ("pgn", "wthor"), ("wthor", "ggf")]
        print_table(["From", "To", "Games a second", "The other program", "Ratio of times"],
                    (compare(folder / source, target) for source, target in pairs))


if __name__ == "__main__":
    main()
