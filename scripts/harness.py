"""What the experiments in this folder share. They run the program that `scripts/run` has built."""

import json
import os
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

OUTFLANK = os.environ.get("OUTFLANK", str(Path(__file__).resolve().parent.parent / "build" / "outflank"))
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Record = dict[str, Any]


def records(*arguments: object, stdin: str = "") -> list[Record]:
    """Runs a subcommand with --json, and returns the objects that it prints."""
    command = [OUTFLANK, *map(str, arguments), "--json"]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def match(first: str, second: str, games: int, *more: object, seed: int = 1) -> Record:
    """The result of one pairing, from the first player's side."""
    players = ["--player", first, "--player", second]
    return records("match", *players, "--games", games, "--seed", seed, "--concurrency", CORES, *more)[-1]


class Cost(NamedTuple):
    seconds: float
    peak: str


def cost_of(*arguments: object) -> Cost:
    """Runs the program under GNU time, with its output thrown away."""
    command = ["time", "--format", "%e %M", OUTFLANK, *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    seconds, kibibytes = done.stderr.split()[-2:]
    return Cost(float(seconds), f"{int(kibibytes) / 1024:.0f} MiB")


class Engine:
    """A program that is kept open, and spoken to a line at a time."""

    def __init__(self, command: Sequence[str], folder: str | None = None) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def send(self, lines: str) -> None:
        print(lines, file=self.process.stdin, flush=True)

    def read_to(self, start: str) -> list[str]:
        """The lines up to the first that begins with `start`."""
        lines = []
        for line in self.process.stdout or []:
            lines.append(line.strip())
            if line.startswith(start):
                return lines
        raise SystemExit(f"the engine ended before it said '{start}'")

    def resident_mebibytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


def boards_in(path: str, limit: int | None = None) -> list[str]:
    """The lines of a position file."""
    lines = [line for line in Path(path).read_text().splitlines() if line.strip() and line[0] != "%"]
    return lines[:limit]


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, a row as soon as it is known."""
    print("| " + " | ".join(heading) + " |\n|" + "---|" * len(heading))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
