#!/usr/bin/env python3
"""Scores a match with `--openings none` for one player, counting games that begin alike as one."""

import argparse
import math
import re
import statistics
import subprocess
from collections import defaultdict
from typing import NamedTuple

from harness import OUTFLANK, print_table


class Game(NamedTuple):
    plays_black: bool
    moves: list[str]
    points: float


def games_of(player: str, path: str) -> list[Game]:
    """Every game is turned to open with f5, so that mirror images are equal."""
    command = [OUTFLANK, "convert", path, "--f5", "--to", "ggf"]
    games: list[Game] = []
    for line in subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines():
        tags = dict(re.findall(r"(PB|PW|RE)\[([^]]*)]", line))
        if player not in (tags["PB"], tags["PW"]):
            raise SystemExit(f"{path}: {player} does not play in game {len(games) + 1}")
        plays_black = tags["PB"] == player
        discs = float(tags["RE"].split(":")[0]) * (1 if plays_black else -1)
        points = 0.5 if discs == 0 else float(discs > 0)
        games.append(Game(plays_black, re.findall(r"][BW]\[(\w\w)", line), points))
    return games


def row(label: str, points: list[float]) -> list[object]:
    margin = 1.96 * statistics.pstdev(points) / math.sqrt(len(points))
    return [label, len(points), f"{statistics.mean(points):.1%}", f"±{margin:.1%}"]


def points_by_line(games: list[Game], plies: int | None) -> list[float]:
    """Games that share their first `plies` moves count as one, with their mean."""
    lines = defaultdict(list)
    for game in games:
        lines[game.plays_black, *game.moves[:plies]].append(game.points)
    return [statistics.mean(points) for points in lines.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("player", help="its name in the file")
    options = parser.parse_args()
    games = games_of(options.player, options.file)
    rows = [row("All", [game.points for game in games]), row("That differ", points_by_line(games, None))]
    rows += [row(f"That differ by move {plies}", points_by_line(games, plies)) for plies in (30, 20, 10)]
    print_table(["Games", "Count", "Score", "95% interval"], rows)


if __name__ == "__main__":
    main()
