#!/usr/bin/env python3
"""Measures response times, throughput and memory. Run it on a quiet machine."""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import OUTFLANK, Engine, cost_of, match, print_table, records

Rows = Iterator[tuple[str, str]]

GAME = ("f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3"
        "f1g8h2f2a2b7e1g2a8a7b8a1h8g7g1b1b2c1d1h1")


def timed(engine: Engine, lines: str, answer: str) -> float:
    start = time.perf_counter()
    engine.send(lines)
    engine.read_to(answer)
    return time.perf_counter() - start


def first_move() -> float:
    """From starting the program to its first searched move: the median of several runs."""
    times = []
    for _ in range(9):
        start = time.perf_counter()
        engine = Engine([OUTFLANK, "--no-config", "--depth", "4"])
        timed(engine, f"setboard {GAME[:60]}\n7 genmove b", "=7")
        times.append(time.perf_counter() - start)
        engine.close()
    return statistics.median(times)


def responses(_folder: Path) -> Rows:
    engine = Engine([OUTFLANK, "--no-config"])
    timed(engine, "name", "=")
    yield "Memory of an idle engine", f"{engine.resident_mebibytes():.1f} MiB"
    timed(engine, f"set depth 14\nsetboard {GAME[:60]}\n1 genmove b", "=1")
    seconds = timed(engine, "clear_board\n" * 500 + "2 name", "=2")
    yield "`clear_board` after a search, with its reply", f"{seconds / 500 * 1e6:.0f} microseconds"
    engine.close()
    yield "From the start to a first searched move", f"{1000 * first_move():.0f} ms"

    waits = []
    for flags in (["--threads", "1"], ["--threads", "2"], ["--strategy", "minimax-diff"]):
        engine = Engine([OUTFLANK, "--no-config", "--book", "off", *flags])
        engine.send("nboard 2\nset depth 60")
        for ply in range(0, 30):
            engine.send(f"move {GAME[2 * ply:2 * ply + 2]}\nhint 4")
            time.sleep(0.05)
            waits.append(timed(engine, "ping 1", "pong"))
        engine.close()
    yield f"`ping` in mid-search, the worst of {len(waits)}", f"{1000 * max(waits):.1f} ms"


def book_growth(folder: Path) -> Rows:
    seconds = []
    for games in (200, 2000):
        match("random", "random", games, "--openings", "none", "--out", folder / f"{games}.ggf")
        cost = cost_of("book", "add", folder / f"{games}.ggf", "--depth", 1, "--threads", 1,
                       "--out", folder / f"{games}.book")
        seconds.append(cost.seconds)
        yield f"`book add` of {games:,} random games at depth 1", f"{cost.seconds:.2f} s"
    yield "The ratio of those, which should be at most 12", f"{seconds[1] / seconds[0]:.1f}"


def referee(folder: Path) -> Rows:
    for games in (100_000, 1_000_000):
        cost = cost_of("match", "--player", "random", "--player", "random", "--games", games,
                       "--openings", "none")
        yield f"Refereeing {games:,} random games", f"{games / cost.seconds:,.0f} a second, {cost.peak}"
    out = folder / "bots.ggf"
    records("match", "--player=sirius", "--player=vega", "--player=capella", "--games=1000",
            "--openings=none", "--out", out)
    times = re.findall(r"/([\d.]+)\]", out.read_text())
    yield "A bot's slowest move in 3,000 games", f"{1000 * max(map(float, times)):.0f} ms"


def conversion(folder: Path) -> Rows:
    match("random", "random", 10_000, "--openings", "none", "--out", folder / "random.ggf")
    for source, target in (("moves", "ggf"), ("ggf", "moves"), ("pgn", "wthor")):
        command = [OUTFLANK, "convert", "-", "--to"]
        # Through `moves`, so that the games have no times.
        text = subprocess.check_output([*command, "moves"], input=(folder / "random.ggf").read_bytes())
        text = subprocess.check_output([*command, source], input=text)
        for copies in (10, 100):
            with open(folder / "games", "wb") as file:
                file.writelines([text] * copies)
            cost = cost_of("convert", folder / "games", "--to", target, "-o", folder / "converted")
            yield (f"Converting {copies * 10_000:,} games, {source} to {target}",
                   f"{copies * 10_000 / cost.seconds:,.0f} a second, {cost.peak}")


def searches(folder: Path) -> Rows:
    (folder / "game.txt").write_text(GAME)
    yield "Analysing a whole game", f"{cost_of('analyze', folder / 'game.txt', '--no-config').seconds:.1f} s"
    for size in (16, 256):
        cost = cost_of("solve", "--position", GAME[:56], "--no-config", "--hash", size, "--threads", 2,
                       "--move-time", 5)
        yield f"Memory of a solve with `hash` {size}", cost.peak
    speed = records("bench", "--formulas")[0]["games_per_second"]
    yield "Fitness games, formulas of 101 nodes", f"{speed:,} a second"


def position_export(folder: Path) -> Rows:
    cost_of("train", "selfplay", "--games", 17_600, "--depth", 1, "--exact-empties", 4,
            "--out", folder / "play")
    seconds = {name: cost_of("train", "export", folder / "play", "-o", folder / name).seconds
               for name in ("positions.csv", "positions.npy")}
    rows = (folder / "positions.csv").read_bytes().count(b"\n") - 1
    for name, taken in seconds.items():
        yield f"Exporting {rows:,} positions to {name}", f"{taken:.2f} s"


PARTS: dict[str, Callable[[Path], Rows]] = {
    "responses": responses, "book-add": book_growth, "referee": referee,
    "convert": conversion, "search": searches, "export": position_export}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(PARTS))
    names = parser.parse_args().only or list(PARTS)
    with tempfile.TemporaryDirectory() as folder:
        print_table(["What", "Measured"], (row for name in names for row in PARTS[name](Path(folder))))


if __name__ == "__main__":
    main()
