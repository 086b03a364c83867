#!/usr/bin/env python3
"""Takes the figures of docs/performance.md, and prints them as Markdown. Run it on a quiet machine.

DATA is a folder of public test data, laid out as that page says. A row that needs another program is left
out unless that program is given. The matches take hours, so they are kept in files and resume.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from harness import OUTFLANK, boards_in, print_table, records

Options = argparse.Namespace

MASTER = "master,book=off"


def run(script: str, *arguments: object) -> None:
    """Runs one of the other scripts in this folder."""
    subprocess.run([Path(__file__).parent / script, *map(str, arguments)], check=True)


def match_row(options: Options, name: str, players: tuple[str, str], games: int, *flags: object) -> list[str]:
    """Plays or resumes the match that is kept under `name`."""
    options.matches.mkdir(exist_ok=True)
    result = records("match", *players, "--games", games, "--seed", 1, "--concurrency", 1,
                     "--out", options.matches / f"{name}.ggf", *flags)[-1]
    low, high = (f"{bound:+.0f}" if bound is not None else "none" for bound in result["elo_ci"])
    ours, theirs = result["cpu_seconds"]
    return [name, f"{games:,}", f"{result['score']:.1%}", f"{low} to {high}", f"{ours / theirs:.2f}"]


def strength(options: Options) -> None:
    xot = ["--openings", options.data / "openings/xot-large.txt"]
    matches: list[tuple[str, tuple[str, str], int, list[object]]] = []
    if options.player:
        matches.append(("peer-10s", (MASTER, options.player), 400, ["--clock", 10, "--margin", 1, *xot]))
    if options.release:
        release = f"command={options.release} --no-config --book off --threads 1"
        matches += [
            ("release-3s", (MASTER, f"{release},protocol=nboard"), 1000, ["--clock", 3, *xot]),
            ("release-10000-nodes", (f"{MASTER},nodes=10000", f"{release} --nodes 10000,protocol=gtp"),
             3000, [*xot])]
    matches.append(("book-1s", ("master", MASTER), 200, ["--clock", 1, "--openings", "random:4"]))
    print_table(["Match", "Games", "Score", "Elo, 95% interval", "CPU time over the other's"],
                (match_row(options, name, players, games, *flags) for name, players, games, flags in matches))


def hints(options: Options) -> None:
    run("hint_error.py", options.data / "endgame/hard-30.obf", "--nodes", 585_000)
    run("eval_error.py", options.data / "endgame/wthor-2024-24-empties.txt")


def solving(options: Options) -> None:
    peer = ["--peer", options.solver] if options.solver else []
    run("solver_race.py", options.data / "endgame/fforum-40-59.obf", "--first", 10, "--threads", 2, *peer)
    run("solver_race.py", options.data / "endgame/hard-20.obf", "--turns", 4, *peer)


def midgame(options: Options) -> None:
    release = f"{options.release} --no-config --book off --threads 1"
    peer = ["--peer", "The last release", ".", release] if options.release else []
    run("midgame_race.py", "--depth", 24, "--positions", 100, "--threads", 2, *peer)


def kernels(options: Options) -> None:
    """Times the package's program with each set of kernels, in turns with the native build."""
    if not options.package:
        return
    positions = "\n".join(boards_in(options.data / "endgame/fforum-40-59.obf", 5))

    def seconds(program: str, name: str) -> float:
        start = time.perf_counter()
        subprocess.run([program, "solve", "--no-config", "--threads", "1"], input=positions, text=True,
                       capture_output=True, check=True, env=os.environ | {"OUTFLANK_KERNELS": name})
        return time.perf_counter() - start

    def ratio(name: str) -> float:
        return statistics.median(seconds(options.package, name) / seconds(OUTFLANK, "") for _ in range(3))

    print_table(["Kernels", "Time over the native build's"],
                ([name or "its own choice", f"{ratio(name):.2f}"] for name in ("", "avx2", "portable")))


def database(options: Options) -> None:
    games = sorted(options.data.glob("games/*.wtb"))
    run("database_benchmark.py", *games)
    run("database_benchmark.py", "--browse", *games)


PARTS: dict[str, Callable[[Options], None]] = {
    "strength": strength,
    "hints": hints,
    "solving": solving,
    "midgame": midgame,
    "kernels": kernels,
    "responses": lambda _: run("benchmarks.py", "--only", "responses", "--only", "search",
                               "--only", "export"),
    "server": lambda _: run("serve_benchmark.py"),
    "database": database,
    "books": lambda _: run("book_benchmark.py"),
    "python": lambda _: run("python_benchmark.py"),
    "webassembly": lambda _: run("test-javascript", "benchmark"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", action="append", choices=list(PARTS))
    parser.add_argument("--player", help="another engine to play, as a player of `outflank match`")
    parser.add_argument("--solver", metavar="NAME=COMMAND", help="another solver, as for solver_race.py")
    parser.add_argument("--release", metavar="PROGRAM", help="the last release of Outflank")
    parser.add_argument("--package", metavar="PROGRAM", help="the program of the package")
    parser.add_argument("--matches", type=Path, default=Path("build/matches"), metavar="FOLDER",
                        help="where the matches are kept (default build/matches)")
    options = parser.parse_args()
    for name in options.only or PARTS:
        print(f"## {name}\n")
        sys.stdout.flush()
        PARTS[name](options)


if __name__ == "__main__":
    main()
