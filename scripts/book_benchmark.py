#!/usr/bin/env python3
"""Times the import, export and use of a large Edax book, which it makes up. It needs NumPy.

The book is a tree of legal moves from the start, joined up by transpositions and backed up from random
leaves. It comes back through an export, and every value is compared.
"""

import argparse
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness import OUTFLANK, Engine, cost_of, print_table

Array = NDArray[Any]

PLIES = 40
LAST_MARKED_MOVE = 36
LATE = "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7"
ORPHAN = "XO" + "-" * 62 + " X"  # No move leads to this board.
NO_MOVE, NO_SCORE = 65, -127
ONE = np.uint64(1)
BOARD = np.dtype([("player", "<u8"), ("opponent", "<u8")])
RANDOM = np.random.default_rng(1)


def shifted(discs: Array, step: int) -> Array:
    result: Array = discs << np.uint64(step) if step > 0 else discs >> np.uint64(-step)
    return result


def runs(start: Array, opponent: Array) -> Iterator[tuple[Array, Array]]:
    """In each direction, the run of the opponent's discs that follows `start`, and that run one step on."""
    for step in (1, -1, 7, -7, 8, -8, 9, -9):
        inner = opponent if abs(step) == 8 else opponent & np.uint64(0x7E7E7E7E7E7E7E7E)
        run = shifted(start, step) & inner
        for _ in range(5):
            run |= shifted(run, step) & inner
        yield run, shifted(run, step)


def legal_moves(boards: Array) -> Array:
    player, opponent = boards["player"], boards["opponent"]
    ends = np.bitwise_or.reduce([beyond for _, beyond in runs(player, opponent)])
    moves: Array = ends & ~(player | opponent)
    return moves


def least_form(player: Array, opponent: Array) -> Array:
    def exchanged(discs: Array, *steps: tuple[int, int]) -> Array:
        for mask, distance in steps:
            differing = (discs ^ shifted(discs, -distance)) & np.uint64(mask)
            discs = discs ^ differing ^ shifted(differing, distance)
        return discs

    least = pair = np.stack([player, opponent])
    for turn in range(7):
        # Transposing and mirroring by turns goes through all eight symmetries.
        pair = pair.byteswap() if turn % 2 else exchanged(
            pair, (0x00AA00AA00AA00AA, 7), (0x0000CCCC0000CCCC, 14), (0x00000000F0F0F0F0, 28))
        least = np.where((pair[0] < least[0]) | ((pair[0] == least[0]) & (pair[1] < least[1])), pair, least)
    return np.ascontiguousarray(least.T).view(BOARD).ravel()


def after(boards: Array, squares: Array) -> Array:
    player, opponent, disc = boards["player"], boards["opponent"], ONE << squares.astype(np.uint64)
    flips = np.bitwise_or.reduce([run * (beyond & player != 0) for run, beyond in runs(disc, opponent)])
    return least_form(opponent ^ flips, player ^ flips ^ disc)


def take_a_move(moves: Array) -> Array:
    """Removes a random square from each set and returns it, or NO_MOVE."""
    later = moves & (~np.uint64(0) << RANDOM.integers(0, 64, len(moves), dtype=np.uint64))
    choice = np.where(later != 0, later, moves)
    choice &= ~choice + ONE
    moves ^= choice
    return np.where(choice != 0, np.frexp(choice.astype(float))[1] - 1, NO_MOVE)


class Ply(NamedTuple):
    boards: Array
    moves: Array  # Each board has a row of three links and a leaf, any of which may be NO_MOVE.
    targets: Array  # These say where each link leads among the next ply's boards.


def grow(positions: int) -> list[Ply]:
    boards = np.array([(0x0000000810000000, 0x0000001008000000)], BOARD)
    plies = []
    for left in range(PLIES, -1, -1):
        positions -= len(boards)
        width = positions // left if left else 0
        legal = legal_moves(boards)
        moves = np.stack([take_a_move(legal) for _ in range(4)], axis=1)
        rows, columns = np.nonzero(moves[:, :3] != NO_MOVE)
        tried = RANDOM.permutation(len(rows))[:width + width // 8]
        rows, columns = rows[tried], columns[tried]
        children = after(boards[rows], moves[rows, columns])
        _, firsts, numbers = np.unique(key_of(children), return_index=True, return_inverse=True)
        kept = np.nonzero(legal_moves(children[firsts]))[0][:width]
        places = np.full(len(firsts), -1)
        places[kept] = np.arange(len(kept))
        targets = np.full((len(boards), 3), -1)
        targets[rows, columns] = places[numbers]
        # The leaf is a move that did not become a link.
        moves[:, 3] = np.where(targets[:, 0] < 0, moves[:, 0], moves[:, 3])
        plies.append(Ply(boards, moves, targets))
        boards = children[firsts[kept]]
    return plies


def key_of(boards: Array) -> Array:
    """One number sorts much faster than two."""
    mixed = boards["player"] * np.uint64(0x9E3779B97F4A7C15)
    key: Array = (mixed ^ shifted(mixed, -29) ^ boards["opponent"]) * np.uint64(0xD6E8FEB86659FD93)
    return key


def write_edax_book(plies: list[Ply], path: Path) -> Array:
    """Returns the values, in the order of the plies."""
    values: list[Array] = [np.zeros(0, int)]
    with path.open("wb") as file:
        count = sum(len(ply.boards) for ply in plies)
        file.write(b"XADEKOOB\4\6" + struct.pack("<8x6i", 21, 61 - PLIES, 2, 1, 0, count))
        for boards, moves, targets in reversed(plies):
            leaves = np.where(moves[:, 3] == NO_MOVE, NO_SCORE, RANDOM.integers(-8, 9, len(boards)))
            scores = np.column_stack([np.append(-values[0], NO_SCORE)[targets], leaves])
            values.insert(0, scores.max(axis=1))
            is_written = np.column_stack([targets >= 0, np.full(len(boards), True)])
            for size in range(1, 5):
                rows = is_written.sum(axis=1) == size
                records = np.zeros(rows.sum(), [
                    ("board", BOARD), ("counts", "<u4", 4), ("scores", "<i2", 3), ("links", "u1"),
                    ("level", "u1"), ("moves", "i1", (size, 2))])
                records["board"], records["links"], records["level"] = boards[rows], size - 1, 21
                records["scores"] = values[0][rows, None] + [0, -2, 2]
                pairs = np.stack([scores[rows], moves[rows]], axis=2)
                records["moves"] = pairs[is_written[rows]].reshape(-1, size, 2)
                file.write(records.tobytes())
    return np.concatenate(values)


def check_values(boards: Array, values: Array, egbk3: Path) -> None:
    records = np.fromfile(egbk3, [("board", BOARD), ("value", "i1"), ("rest", "V8")], offset=14)
    ours, theirs = np.argsort(key_of(records["board"])), np.argsort(key_of(boards))
    if not (np.array_equal(records["board"][ours], boards[theirs])
            and np.array_equal(records["value"][ours], values[theirs])):
        raise SystemExit("the book did not come back as it was")


def time_to_answer(commands: str, *flags: object, repeats: int = 9) -> float:
    """From starting the program to the reply to the last command: the median of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        engine = Engine([OUTFLANK, "--no-config", "--depth", "4", *map(str, flags)])
        engine.send(f"{commands}\n7 name")
        replies = engine.read_to("=7")
        times.append(time.perf_counter() - start)
        engine.close()
        if any(reply.startswith("?") for reply in replies):
            raise SystemExit("\n".join(replies))
    return statistics.median(times)


def time_of_marks(position: str, *flags: object, repeats: int = 9) -> float:
    """The shortest time of `book mark`, with grades that change the position's value each time."""
    engine = Engine([OUTFLANK, "--no-config", *map(str, flags)])
    times = []
    for repeat in range(repeats):
        engine.send(f"setboard {position}\n6 name")
        engine.read_to("=6")
        start = time.perf_counter()
        engine.send(f"book mark {1 + repeat % 2 * 4}\n7 name")
        replies = engine.read_to("=7")
        times.append(time.perf_counter() - start)
        if any(reply.startswith("?") for reply in replies):
            raise SystemExit("\n".join(replies))
    engine.close()
    return min(times)


def cost_of_mark(book: Path) -> str:
    """Marks the end of the best line within the book. A mark that has no parent shows what saving costs."""
    line = "f5"
    while len(line) < 2 * LAST_MARKED_MOVE:
        shown = subprocess.run([OUTFLANK, "book", "show", line, "--book", str(book)],
                               capture_output=True, text=True, check=True).stdout
        linked = [row.split()[0] for row in shown.splitlines() if row.split()[2] == "book"]
        if not linked:
            break
        line += linked[0]
    marking, saving = time_of_marks(line, "--book", book), time_of_marks(ORPHAN, "--book", book)
    return f"{1000 * marking:.1f} ms at move {len(line) // 2}; saving alone takes {1000 * saving:.1f} ms"


def measure(positions: int, folder: Path) -> Iterator[tuple[str, str]]:
    def cost(*arguments: object) -> str:
        seconds, peak = cost_of("book", *arguments)
        return f"{seconds:.1f} s, {peak}"

    plies = grow(positions)
    edax, book = folder / "book.dat", folder / "large.book"
    values = write_edax_book(plies, edax)
    size = f"{len(values):,} positions, {edax.stat().st_size >> 20} MiB"
    yield f"Importing an Edax book of {size}", cost("import", edax, "--out", book)
    for engine in ("edax", "egaroucid"):
        yield f"Exporting it `--to {engine}`", cost("export", book, "--to", engine, "--out", folder / engine)
    check_values(np.concatenate([ply.boards for ply in plies]), values, folder / "egaroucid")

    # The first move comes from the book, and the second, late in a game, from a search.
    moves = f"genmove b\nsetboard {LATE}\ngenmove b"
    added = time_to_answer(moves, "--book", book) - time_to_answer(moves, "--book", "off")
    yield "What it adds to the time from the start to the first moves", f"{1000 * added:.0f} ms"
    yield "`book mark` in it", cost_of_mark(book)
    (folder / "empty.txt").write_text("% outflank book 2\n")
    cost("import", folder / "empty.txt", "--out", folder / "empty.book")
    yield "`book mark` in an empty own book", cost_of_mark(folder / "empty.book")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=5_000_000)
    positions = parser.parse_args().positions
    with tempfile.TemporaryDirectory() as folder:
        print_table(["What", "Measured"], measure(positions, Path(folder)))


if __name__ == "__main__":
    main()
