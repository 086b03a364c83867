#!/usr/bin/env python3
"""Times searches to a fixed depth by Outflank and by other NBoard engines, turn about.

The positions are those of Outflank's own games, 14 to 22 moves in. An engine's nodes are counted if it
prints `nodestats`.
"""

import argparse
import shlex
import tempfile
import time
from pathlib import Path

from harness import OUTFLANK, Engine, match, print_table


def midgames(count: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "games.ggf"
        match("master,depth=4", "master,depth=5", 2 * count, "--openings", "balanced", "--out", out)
        games = sorted(line[line.index("BO["):] for line in out.read_text().splitlines())
    # Only the squares are kept: the board, then so many moves.
    cut = [game.split("]")[:15 + i % 9] for i, game in enumerate(games[::2])]
    return ["(;GM[Othello]TY[8]" + "".join(tag.split("/")[0] + "]" for tag in tags) + ";)" for tags in cut]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--depth", type=int, default=18)
    parser.add_argument("--positions", type=int, default=40)
    parser.add_argument("--threads", type=int, help="also run Outflank with so many")
    parser.add_argument("--peer", nargs=3, action="append", default=[], metavar=("NAME", "FOLDER", "COMMAND"))
    options = parser.parse_args()

    own = [OUTFLANK, "--no-config", "--book", "off"]
    engines = {"Outflank": Engine(own)}
    if options.threads:
        engines[f"Outflank, {options.threads} threads"] = Engine([*own, "--threads", str(options.threads)])
    engines |= {name: Engine(shlex.split(command), folder) for name, folder, command in options.peer}
    seconds = dict.fromkeys(engines, 0.0)
    nodes = dict.fromkeys(engines, 0)
    for engine in engines.values():
        engine.send(f"nboard 2\nset depth {options.depth}\nping 1")
        engine.read_to("pong")
    for game in midgames(options.positions):
        for name, engine in engines.items():
            engine.send(f"set game {game}\nping 2")
            engine.read_to("pong")
            start = time.perf_counter()
            engine.send("go")
            counts = [line.split()[1] for line in engine.read_to("===") if line.startswith("nodestats")]
            seconds[name] += time.perf_counter() - start
            nodes[name] += int(counts[-1]) if counts else 0
    for engine in engines.values():
        engine.close()
    print_table(["Engine", "Seconds", "Million nodes a second", "Outflank's time over this"],
                ([name, f"{seconds[name]:.2f}", f"{nodes[name] / seconds[name] / 1e6:.1f}",
                  f"{seconds['Outflank'] / seconds[name]:.2f}"] for name in engines))


if __name__ == "__main__":
    main()
