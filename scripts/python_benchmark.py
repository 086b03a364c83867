#!/usr/bin/env python3
"""Times Board, Boards and Engine.evaluate on one core, against their targets. It needs NumPy.

It runs the wheel that scripts/test-libraries leaves in build-bindings. The native evaluation is
scripts/evaluation_rate.cpp, which is compiled for this processor in build/ and is given the same boards.
Each figure is the best of five runs, in processor time.
"""

import argparse
import importlib
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from harness import print_table

ROOT = Path(__file__).resolve().parent.parent
GAMES = 4096


def best_rate(
    count: int, work: Callable[[], object], clock: Callable[[], float] = time.process_time
) -> float:
    def seconds() -> float:
        start = clock()
        work()
        return clock() - start

    return count / min(seconds() for _ in range(5))


def random_games(outflank: Any) -> tuple[list[Any], Any]:
    """The actions of each step of random games, and all the unfinished boards that they were played on."""
    random = np.random.default_rng(1)
    games = outflank.Boards(GAMES)
    steps, boards = [], []
    while not games.is_over.all():
        boards.append(games.bitboards[~games.is_over])
        steps.append((games.legal_mask * (1 + random.random((GAMES, 65)))).argmax(axis=1))
        games.step(steps[-1])
    return steps, outflank.Boards.from_bitboards(np.concatenate(boards))


def push_and_pop_rate(outflank: Any, boards: Any) -> float:
    sample = [(board, board.legal_moves) for board in boards[::20]]

    def work() -> None:
        for board, moves in sample:
            for move in moves:
                board.push(move)
                board.pop()

    return best_rate(sum(len(moves) for _, moves in sample), work)


def step_rate(outflank: Any, steps: list[Any], live_steps: int) -> float:
    """The idle steps of finished games take time, but are not counted."""
    games = outflank.Boards(GAMES)

    def work() -> None:
        games.reset()
        for actions in steps:
            games.step(actions)
            _ = games.observation, games.legal_mask, games.is_over

    return best_rate(live_steps, work)


def native_rate(program: Path | None, boards: Any, scores: Any, folder: Path) -> float:
    if program is None:
        build = ["cmake", "--build", str(ROOT / "build"), "--target", "evaluation_rate"]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        program = ROOT / "build/evaluation_rate"
    boards.bitboards.tofile(folder / "boards")
    output = subprocess.check_output([program, folder / "boards"], text=True)
    rate, total = map(float, output.split())
    if total != scores.sum(dtype=np.float64):
        raise SystemExit("the wheel and the native evaluation give different scores")
    return rate


def measure(outflank: Any, native_program: Path | None, folder: Path) -> bool:
    """Prints the figures, and returns whether all the targets are met."""
    steps, boards = random_games(outflank)
    engine = outflank.Engine()
    native = native_rate(native_program, boards, engine.evaluate(boards), folder)
    batches = [boards[first:first + GAMES] for first in range(0, len(boards), GAMES)]
    evaluated = best_rate(len(boards), lambda: [engine.evaluate(batch, threads=1) for batch in batches])
    on_all_cores = best_rate(len(boards), lambda: engine.evaluate(boards), time.perf_counter)
    sample = boards[::100]
    moved = best_rate(len(sample), lambda: engine.moves(sample, level=3, threads=1))
    rows = [
        ("`Board.push` and `pop`", push_and_pop_rate(outflank, boards), 1e6),
        (f"`step`, `observation`, `legal_mask` and `is_over`, {GAMES} games at a time",
         step_rate(outflank, steps, len(boards)), 1e7),
        ("The native evaluation", native, 0),
        (f"`evaluate`, {GAMES} games at a time: {evaluated / native:.2f} of that", evaluated, 0.7 * native),
        ("`evaluate` on every core, by the clock", on_all_cores, 0),
        ("`moves` at level 3", moved, 0),
    ]
    print(f"Kernels: {outflank.kernels}\n")
    print_table(["Work", "A second", "Target"],
                ([name, f"{rate:,.0f}", f"{target:,.0f}" if target else ""] for name, rate, target in rows))
    return all(rate >= target for _, rate, target in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wheel", type=Path, help="another wheel to run")
    parser.add_argument("--native", type=Path, help="an evaluation_rate that is already built")
    options = parser.parse_args()
    built = sorted((ROOT / "build-bindings").glob("outflank-*.whl"), key=lambda path: path.stat().st_mtime)
    if not options.wheel and not built:
        raise SystemExit("There is no wheel yet: run scripts/test-libraries first.")
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(options.wheel or built[-1]) as wheel:
        wheel.extractall(folder)
        sys.path.insert(0, folder)
        if not measure(importlib.import_module("outflank"), options.native, Path(folder)):
            raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
