#!/usr/bin/env python3
"""Measures the levels and `adaptive`: how strong they are, and whether they err as people do."""

import argparse
import contextlib
import json
import math
import statistics
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness import OUTFLANK, Engine, Record, match, print_table, records

TOP_LEVEL = 12
TOP_HUMAN_LEVEL = 6
CORNERS = {"a1", "h1", "a8", "h8"}
CLOSE_GAME = 12  # In discs.

# Each with a level of about its strength.
OTHERS = {"random": 0, "max-diff": 0, "capella": 0, "formula:10/(white+y)": 0, "max-weighted-diff": 2,
          "minimax-diff": 1, "ab-diff": 1, "squares": 2, "minimax-weighted-diff": 3, "ab-weighted-diff": 3,
          "vega": 3, "sirius": 5, "pointy,depth=4": 7}
ADAPTIVES_OPPONENTS = ["level=0", "level=2", "vega", "level=4", "sirius", "level=7", "level=9"]
ERROR_HEADINGS = ["Discs lost a move, 9 to 16 empties", "The same, in the last 8", "Declines a best corner"]
CLOSENESS_HEADINGS = ["Score of `adaptive`", f"Games within {CLOSE_GAME} discs", "Median margin"]


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else math.copysign(math.inf, score - 0.5)


def play(first: str, second: str, options: argparse.Namespace, *more: object) -> Record:
    return match(first, second, options.games, "--shuffle", *more, seed=options.seed)


def review(games: Path, exact_empties: int = 16) -> list[Record]:
    """Only the values of the last moves are used, and those are exact."""
    return records("analyze", games, "--no-config", "--depth", 1, "--exact-empties", exact_empties)


def play_and_review(first: str, second: str, options: argparse.Namespace,
                    exact_empties: int = 16) -> list[Record]:
    with tempfile.TemporaryDirectory() as folder:
        games = Path(folder, "games.ggf")
        play(first, second, options, "--out", games)
        return review(games, exact_empties)


def moves_in(games: Iterable[Record], player: str | None = None) -> list[Record]:
    """The reviewed moves of one player, or of both. Passes are left out."""
    return [move for game in games for move in game["moves"]
            if move["move"] != "pass" and player in (None, game["players"][move["colour"] == "white"])]


def with_empties(moves: list[Record], fewest: int, most: int) -> list[Record]:
    return [move for move in moves if fewest <= move["board"].count("-") <= most]


def may_have_corner(board: str) -> bool:
    """Whether an opposing disc touches an empty corner. Only then is a position worth a search."""
    opponent = "O" if board[-1] == "X" else "X"
    neighbours = {0: (1, 8, 9), 7: (6, 14, 15), 56: (48, 49, 57), 63: (54, 55, 62)}
    return any(board[corner] == "-" and board[cell] == opponent
               for corner, cells in neighbours.items() for cell in cells)


def declined_corners(moves: list[Record]) -> float:
    """How often another move is played where a hint names a corner. The last 8 moves are left out, because
    there a corner is often the only move."""
    moves = [move for move in with_empties(moves, 9, 60) if may_have_corner(move["board"])]
    hints = records("hint", "--no-config", "--book", "off", "--depth", 8, "--exact-empties", 14,
                    stdin="".join(move["board"] + "\n" for move in moves))
    best_moves = [hint["moves"][0]["move"] for hint in hints]
    return statistics.fmean(move["move"] != best for move, best in zip(moves, best_moves) if best in CORNERS)


def errors_in(moves: list[Record]) -> list[str]:
    """The figures under ERROR_HEADINGS."""
    def mean_loss(fewest: int, most: int) -> float:
        return statistics.fmean(move["lost"] for move in with_empties(moves, fewest, most))

    return [f"{mean_loss(9, 16):.1f}", f"{mean_loss(1, 8):.2f}", f"{declined_corners(moves):.0%}"]


def print_ladder(options: argparse.Namespace) -> None:
    ladder = {"level=0": (0.0, "", "")}
    pairings = [(f"level={level}", level - 1) for level in range(1, TOP_LEVEL + 1)] + list(OTHERS.items())
    for player, level in pairings:
        score = play(player, f"level={level}", options)["score"]
        ladder[player] = (ladder[f"level={level}"][0] + elo(score), f"{score:.1%}", f"level {level}")
    print_table(["Player", "Elo", "Score", "Against"],
                ([f"`{player}`", f"{rating:.0f}", score, opponent]
                 for player, (rating, score, opponent) in sorted(ladder.items(), key=lambda row: -row[1][0])))


def print_errors(options: argparse.Namespace) -> None:
    def rows() -> Iterator[list[str]]:
        for level in range(TOP_HUMAN_LEVEL + 1):
            games = play_and_review(f"level={level}", f"level={level}", options)
            yield [f"Level {level}", *errors_in(moves_in(games))]
        if options.people:
            yield [options.people.name, *errors_in(moves_in(review(options.people)))]

    print_table(["Player", *ERROR_HEADINGS], rows())


def closeness(margins: list[int]) -> list[str]:
    """The figures under CLOSENESS_HEADINGS, from the margins of `adaptive`."""
    score = statistics.fmean(0.5 if margin == 0 else margin > 0 for margin in margins)
    close = statistics.fmean(abs(margin) <= CLOSE_GAME for margin in margins)
    median = statistics.median(abs(margin) for margin in margins)
    return [f"{score:.1%}", f"{close:.0%}", f"{median:.0f}"]


def print_adaptive(options: argparse.Namespace) -> None:
    def rows() -> Iterator[list[str]]:
        for opponent in ADAPTIVES_OPPONENTS:
            games = play_and_review("adaptive", opponent, options, exact_empties=0)
            margins = [game["value"] * (1 if game["players"][0] == "adaptive" else -1) for game in games]
            declined = declined_corners(moves_in(games, "adaptive"))
            yield [f"`{opponent}`", *closeness(margins), f"{declined:.0%}"]

    print_table(["Opponent", *CLOSENESS_HEADINGS, ERROR_HEADINGS[-1]], rows())


def margin_over_json(engine: Engine, opponent: str, seed: int) -> int:
    """Plays one game of `adaptive` by requests that hold only the board. Its colour follows from the seed."""
    name, _, level = opponent.partition("=")
    players: list[Record] = [{"strategy": "adaptive"}, {"level": level} if level else {"strategy": name}]
    turn = seed % 2
    reply: Record = {"board": "start", "over": False}
    while not reply["over"]:
        settings = {**players[turn], "seed": seed}
        engine.send(json.dumps({"op": "move", "position": reply["board"], "settings": settings}))
        turn, reply = 1 - turn, json.loads(engine.read_to("{")[-1])
    return int(reply["score"] if turn == 0 else -reply["score"])


def print_adaptive_without_history(options: argparse.Namespace) -> None:
    def rows() -> Iterator[list[str]]:
        for opponent in ADAPTIVES_OPPONENTS:
            seeds = range(options.seed * options.games, (options.seed + 1) * options.games)
            yield [f"`{opponent}`", *closeness([margin_over_json(engine, opponent, seed) for seed in seeds])]

    with contextlib.closing(Engine([OUTFLANK, "--no-config", "--threads", "1", "--hash", "1"])) as engine:
        print_table(["Opponent", *CLOSENESS_HEADINGS], rows())


def main() -> None:
    tables = {"ladder": print_ladder, "errors": print_errors, "adaptive": print_adaptive,
              "adaptive-boards": print_adaptive_without_history}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=tables, help="print only this table")
    parser.add_argument("--games", type=int, default=200, help="for each pairing (default 200)")
    parser.add_argument("--seed", type=int, default=1, help="it picks the openings too (default 1)")
    parser.add_argument("--people", type=Path, metavar="FILE",
                        help="games to compare the levels' errors with, such as WTH_2024.wtb")
    options = parser.parse_args()
    for name, print_one in tables.items():
        if options.table in (None, name):
            print_one(options)


if __name__ == "__main__":
    main()
