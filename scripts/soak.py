#!/usr/bin/env python3
"""Sends random good and bad commands in both protocols, with stops and pings in mid-search.

It fails unless each GTP command gets exactly one reply, each ping its pong, the game stays legal, and the
memory stops growing.
"""

import argparse
import os
import random
import re
import sys
import tempfile

from harness import OUTFLANK, Engine, records

SQUARES = [column + row for column in "abcdefghi" for row in "123456789"] + ["pass"]
SETTINGS = ["depth 1", "depth 5", "depth 60", "depth 0", "level 2", "level 7", "threads 2", "threads 1",
            "strategy sirius", "strategy master", "strategy minimax-diff", "strategy formula:x/(", "book off",
            "book on", "ponder on", "ponder off", "white nodes 50", "hash x", "colour blue"]
GTP = ["genmove b", "genmove w", "genmove b", "genmove w", "hint", "hint all", "solve", "accept", "undo",
       "redo", "step", "step 3", "legal", "showboard", "final_score", "book show", "save transcript game.sgf",
       "load game.sgf", "load missing", "time_left b 5 0", "boardsize 10", "setboard f5d6x",
       "why", "why d3", "play", "\x01\xe9 ?"]
NBOARD = ["go", "hint 4", "hint x", "analyze", "set game (;B[F5]W[D6];)", "set game (;B[F5]W[", "nonsense"]
BATCH = 20


def command(chance: random.Random, protocol: str) -> str:
    kind = chance.random()
    if kind < 0.1:
        return "set " + chance.choice(SETTINGS)
    if protocol == "nboard":
        return chance.choice(NBOARD) if kind < 0.2 else "move " + chance.choice(SQUARES)
    if kind < 0.105:
        return "clear_board"
    return chance.choice(GTP) if kind < 0.5 else f"play {chance.choice('bw')} {chance.choice(SQUARES)}"


def check_game(engine: Engine) -> None:
    """The moves must lead to the board when another process replays them."""
    engine.send("1 transcript\n2 getboard")
    moves = engine.read_to("=1")[-1][3:]
    board = engine.read_to("=2")[-1][3:]
    if moves and records("hint", "--strategy", "random", "--position", moves)[0]["board"][:64] != board[:64]:
        sys.exit(f"{moves} does not lead to {board}")


def soak(protocol: str, commands: int, folder: str) -> list[float]:
    chance = random.Random(1)
    engine = Engine([OUTFLANK, "--no-config", "--hash", "1", "--protocol", protocol], folder)
    memory = []
    for first in range(10, commands + 10, BATCH):
        numbers = range(first, first + BATCH)
        if protocol == "gtp":
            engine.send("".join(f"{n} {command(chance, protocol)}\n" for n in numbers) + "0 stop")
            replies = [int(n) for n in re.findall(r"(?m)^[=?](\d+)", "\n".join(engine.read_to("=0")))]
            if replies != [*numbers, 0]:
                sys.exit(f"commands {numbers} got replies {replies}")
            if chance.random() < 0.02:
                check_game(engine)
        else:
            engine.send("".join(command(chance, protocol) + "\n" for _ in numbers) + f"ping {first}")
            if engine.read_to("pong")[-1] != f"pong {first}":
                sys.exit(f"ping {first} got another's pong")
        memory.append(engine.resident_mebibytes())
    engine.send("quit")
    if engine.process.wait() != 0:
        sys.exit("the engine failed")
    return memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=100_000, help="for each protocol (default 100000)")
    parser.add_argument("--any-memory", action="store_true", help="for a sanitizer, which holds freed memory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        for protocol in ("gtp", "nboard"):
            memory = soak(protocol, options.commands, folder)
            early, late = max(memory[:len(memory) // 2]), max(memory[len(memory) // 2:])
            print(f"{protocol}: at most {early:.1f} MiB in the first half, and {late:.1f} in the second")
            if late > early + 2 and not options.any_memory:
                sys.exit("the memory grows")


if __name__ == "__main__":
    main()
