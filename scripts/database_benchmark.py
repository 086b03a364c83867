#!/usr/bin/env python3
"""Imports files of games, times look-ups, and checks them against a count that shares no code with them.

With --times N it then imports N - 1 more copies of the games, each with other players and a random ending,
and times the same look-ups again.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from harness import OUTFLANK, Engine, cost_of, print_table, records

Square = tuple[int, int]
Cells = dict[Square, str]
TURNS = [(columns, rows, swap) for columns in (0, 7) for rows in (0, 7) for swap in (False, True)]
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Game(NamedTuple):
    black: str
    white: str
    year: str
    margin: float
    moves: list[str]


def run(*arguments: object) -> str:
    return subprocess.check_output([OUTFLANK, *map(str, arguments)], text=True)


def games_in(files: list[str]) -> list[Game]:
    """A record that is the same as another in every field counts once, as in the database."""
    games = []
    for line in dict.fromkeys(run("convert", *files, "--to", "ggf").splitlines()):
        tags = [(tag[0], tag[2]) for tag in (field.partition("[") for field in line.split("]"))]
        named = dict(tags)
        moves = [value[:2].lower() for tag, value in tags if tag in ("B", "W") and value[:2] != "PA"]
        margin = float("nan" if named["RE"] == "?" else named["RE"].split(":")[0])
        games.append(Game(named["PB"], named["PW"], named.get("DT", ""), margin, moves))
    return games


def square_of(move: str) -> Square:
    return ord(move[0]) - ord("a"), int(move[1]) - 1


def turned(square: Square, turn: tuple[int, int, bool]) -> Square:
    x, y = square[0] ^ turn[0], square[1] ^ turn[1]
    return (y, x) if turn[2] else (x, y)


def flips(cells: Cells, square: Square, colour: str) -> Iterator[Square]:
    for dx, dy in DIRECTIONS:
        line, next_square = [], (square[0] + dx, square[1] + dy)
        while cells.get(next_square, colour) != colour:
            line.append(next_square)
            next_square = next_square[0] + dx, next_square[1] + dy
        if next_square in cells:
            yield from line


def replay(moves: list[str]) -> tuple[Cells, str]:
    """The discs, and the colour that made the last move."""
    cells, colour = {(3, 3): "O", (4, 4): "O", (3, 4): "X", (4, 3): "X"}, "O"
    for square in map(square_of, moves):
        other = "X" if colour == "O" else "O"
        colour = other if any(flips(cells, square, other)) else colour
        cells.update(dict.fromkeys([square, *flips(cells, square, colour)], colour))
    return cells, colour


def check(database: Path, games: list[Game], moves: list[str]) -> bool:
    """Checks the position before the last of `moves`, unless it is symmetric. Every game opens with f5."""
    cells, mover, ply = replay(moves[:-1])[0], replay(moves)[1], len(moves) - 1
    views = [{turned(square, turn): disc for square, disc in cells.items()} for turn in TURNS]
    if views.count(cells) > 1 or replay(moves[:-1])[1] == mover:
        return False
    centre = {"d4", "d5", "e4", "e5"}
    shapes = {frozenset(f"{'abcdefgh'[x]}{y + 1}" for x, y in view) - centre for view in views}
    counts: Counter[tuple[Square, str]] = Counter()
    for game in games:
        if len(game.moves) <= ply or frozenset(game.moves[:ply]) not in shapes:
            continue
        seen, colour = replay(game.moves[:ply])[0], replay(game.moves[:ply + 1])[1]
        if colour != mover:
            seen = {square: "X" if disc == "O" else "O" for square, disc in seen.items()}
        if seen in views:
            turn = TURNS[views.index(seen)]
            played = next(s for s in ((x, y) for x in range(8) for y in range(8))
                          if turned(s, turn) == square_of(game.moves[ply]))
            margin = game.margin if colour == "X" else -game.margin
            outcomes = {"games": True, "wins": margin > 0, "draws": margin == 0, "losses": margin < 0}
            counts.update((played, field) for field, holds in outcomes.items() if holds)
    for turn, view in zip(TURNS, views):
        board = "".join(view.get((x, y), "-") for y in range(8) for x in range(8)) + " " + mover
        shown = records("db", "show", "--database", database, f"--position={board}")[0]["moves"]
        found = Counter({(square_of(each["move"]), field): each[field] for each in shown
                         for field in ("games", "wins", "draws", "losses")})
        if found != Counter({(turned(square, turn), field): n for (square, field), n in counts.items()}):
            sys.exit(f"db show gives {shown} for {board}, and the count is {counts}")
    return True


def look_up_times(database: Path, positions: list[str], flags: str) -> str:
    """Through GTP, which opens the database for each. It gives the median and the worst, in milliseconds."""
    engine = Engine([OUTFLANK, "--no-config", "--database", str(database)])
    times = []
    for position in positions:
        engine.send(f"1 setboard {position}")
        engine.read_to("=1")
        start = time.perf_counter()
        engine.send(f"db show {flags}\n2 name")
        if not engine.read_to("=2")[1].startswith("= "):
            sys.exit(f"db show {flags} was refused")
        times.append(1000 * (time.perf_counter() - start))
    engine.close()
    return f"{statistics.median(times):.2f}, {max(times):.1f}"


def write_copies(folder: Path, games: list[Game], copies: int) -> list[Path]:
    """Half of the games keep 20 moves of a real one and half keep 30, and the rest are random."""
    openings = folder / "openings.txt"
    openings.write_text("".join("".join(game.moves[:20 + 10 * (i % 2)]) + "\n"
                                for i, game in enumerate(games) if len(game.moves) > 30))
    match = folder / "match.ggf"
    run("match", "--player", "random", "--player", "random", "--openings", openings, "--seed", 1,
        "--games", copies * len(games), "--out", match)
    table = folder / "copies.csv"
    with table.open("w") as out:
        print("black,white,date,moves", file=out)
        for i, moves in enumerate(run("convert", match, "--to", "moves").splitlines()):
            game, copy = games[i % len(games)], i // len(games)
            print(f'"{game.black} {copy}","{game.white} {copy}",{game.year},{moves}', file=out)
    match.unlink()
    return [table]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="such as WTHOR's, beside their files of names")
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--checks", type=int, default=30, help="how many positions to count (default 30)")
    options = parser.parse_args()
    games, generator = games_in(options.files), random.Random(1)
    sample = [generator.choice(games).moves[:generator.randint(1, 44)] for _ in range(300)]
    positions = ["start", "f5", "Tiger", "Rose", *("".join(moves) for moves in sample)]
    player = Counter(name for game in games for name in (game.black, game.white)).most_common(1)[0][0]

    def measure(database: Path, files: list[str] | list[Path]) -> list[object]:
        cost = cost_of("db", "import", *files, "--database", database)
        stored = records("db", "show", "--database", database)[0]["games"]
        filters = ["", "--years 2000-2015", f'--player "{player}"']
        return [stored, f"{cost.seconds:.1f}", cost.peak, f"{database.stat().st_size / 1e6:.0f}",
                *(look_up_times(database, positions, flags) for flags in filters)]

    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "games.db")
        rows = [measure(database, options.files)]
        checked = sum(check(database, games, moves) for moves in sample[:options.checks])
        print(f"{checked} positions agree with the count, in all eight orientations.\n")
        if options.times > 1:
            rows.append(measure(database, write_copies(Path(folder), games, options.times - 1)))
    print_table(["Games", "Seconds to add them", "Memory", "MB", "Look-up in ms: median, worst", "By years",
                 "By the busiest player"], rows)


if __name__ == "__main__":
    main()
