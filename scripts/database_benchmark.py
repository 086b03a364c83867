#!/usr/bin/env python3
"""Imports files of games, times look-ups, and checks them against a count that shares no code with them.

With --times N it then imports N - 1 more copies of the games, each with other players and a random ending,
and times the same look-ups again.

With --browse it instead makes as many copies as WTHOR has games, and times the lists and trees there. It then
imports the files themselves, kills one removal of that import, and checks that another leaves every count as
it was.
"""

import argparse
import random
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness import OUTFLANK, Engine, cost_of, print_table, records

WTHOR_GAMES = 135_000

Square = tuple[int, int]
Cells = dict[Square, str]
TURNS = [(columns, rows, swap) for columns in (0, 7) for rows in (0, 7) for swap in (False, True)]
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class Game(NamedTuple):
    black: str
    white: str
    event: str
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
        games.append(Game(named["PB"], named["PW"], named["PC"], named.get("DT", ""), margin, moves))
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


def write_copies(folder: Path, games: list[Game], count: int,
                 rename: Callable[[str, int], str]) -> list[Path]:
    """Half of the games keep 20 moves of a real one and half keep 30, and the rest are random.

    `rename(name, copy)` gives the name of a player or an event in each copy of the games.
    """
    openings = folder / "openings.txt"
    openings.write_text("".join("".join(game.moves[:20 + 10 * (i % 2)]) + "\n"
                                for i, game in enumerate(games) if len(game.moves) > 30))
    match = folder / "match.ggf"
    run("match", "--player", "random", "--player", "random", "--openings", openings, "--seed", 1,
        "--games", count, "--out", match)
    table = folder / "copies.csv"
    with table.open("w") as out:
        print("black,white,event,date,moves", file=out)
        for i, moves in enumerate(run("convert", match, "--to", "moves").splitlines()):
            game, copy = games[i % len(games)], i // len(games)
            names = (f'"{rename(name, copy)}"' for name in (game.black, game.white, game.event))
            print(*names, game.year, moves, sep=",", file=out)
    match.unlink()
    return [table]


def by_games_played(games: list[Game]) -> list[str]:
    return [name for name, _ in Counter(name for game in games for name in game[:2] if name).most_common()]


def time_of(*arguments: object) -> list[object]:
    """The lines that a command prints, and its median and worst time in five runs, with its start-up."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        output = run(*arguments)
        times.append(1000 * (time.perf_counter() - start))
    return [output.count("\n"), f"{statistics.median(times):.0f}, {max(times):.0f}"]


def check_removal(database: Path, files: list[str]) -> None:
    def views() -> list[str]:
        steps = ["imports", "players", "show Tiger", "tree --no-values --min-games 500"]
        return [run("db", *step.split(), "--database", database) for step in steps]

    before = views()
    print(run("db", "import", *files, "--database", database), end="")
    imported = views()
    removal = [OUTFLANK, "db", "remove", "--import", "2", "--force", "--database", str(database)]
    log = Path(f"{database}-wal")
    with subprocess.Popen(removal, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size > 1e6):
            time.sleep(0.001)
        process.kill()
    if process.returncode != -signal.SIGKILL or views() != imported:
        sys.exit("the removal was not killed before its commit, or it left the database changed")
    print("A removal that was killed as it wrote has changed no count.")
    seconds = cost_of(*removal[1:]).seconds
    if views() != before:
        sys.exit("the removal has not brought back the counts from before the import")
    print(f"Removing that import took {seconds:.1f} s, and left every count as it was before.")


def browse(folder: Path, files: list[str], games: list[Game]) -> None:
    """The 100 busiest players keep their names in every copy. Any other name becomes seven."""
    busiest = by_games_played(games)[:100]
    kept = set(busiest)
    copies = write_copies(folder, games, WTHOR_GAMES,
                          lambda name, copy: name if name in kept else f"{name} {copy % 7}")
    database = folder / "games.db"
    print(run("db", "import", *copies, "--database", database))
    player = ["--player", busiest[0]]
    commands = [
        ["players"],
        ["games", "--to", "list", *player],
        ["games", "--to", "list", *player, "--against", busiest[1]],
        ["games", "--to", "list", *player, "--event", next(g.event for g in games if busiest[0] in g[:2])],
        ["tree", "--no-values", *player, "--as", "white"],
        ["tree", "--no-values", *player],
        ["tree", "--no-values"],
        ["imports"],
    ]
    print_table(["Command", "Lines", "Milliseconds: median, worst"],
                ([f"`db {shlex.join(words)}`", *time_of("db", *words, "--database", database)]
                 for words in commands))
    check_removal(database, files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="such as WTHOR's, beside their files of names")
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--checks", type=int, default=30, help="how many positions to count (default 30)")
    parser.add_argument("--browse", action="store_true", help="time lists, trees and a removal instead")
    options = parser.parse_args()
    games, generator = games_in(options.files), random.Random(1)
    if options.browse:
        with tempfile.TemporaryDirectory() as folder:
            return browse(Path(folder), options.files, games)
    sample = [generator.choice(games).moves[:generator.randint(1, 44)] for _ in range(300)]
    positions = ["start", "f5", "Tiger", "Rose", *("".join(moves) for moves in sample)]
    player = by_games_played(games)[0]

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
            copies = write_copies(Path(folder), games, (options.times - 1) * len(games), "{} {}".format)
            rows.append(measure(database, copies))
    print_table(["Games", "Seconds to add them", "Memory", "MB", "Look-up in ms: median, worst", "By years",
                 "By the busiest player"], rows)


if __name__ == "__main__":
    main()
