"""What the tests of the installed libraries share. scripts/test-libraries sets the environment."""

import json
import os
import pathlib
import platform
import re
import subprocess

ROOT = pathlib.Path(__file__).parents[3]

GAME = (
    "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3f1g8h2f2a2b7e1g2a8a7b8a1"
    "h8g7g1b1b2c1d1h1"
)
FORCED_PASS = "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3"

# These have book moves, estimates, proofs, a pass and the end of a game.
POSITIONS = ["start", "Tiger", FORCED_PASS] + [GAME[:2 * moves] for moves in (2, 14, 22, 30, 38, 48, 57, 60)]

# The leaves of the game tree at each depth from 0. A pass uses a ply, and a finished game is one leaf.
PERFT = [1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]

# It runs a program as a processor with no AVX, SSE4 or POPCNT.
OLD_MACHINE = ["qemu-x86_64", "-cpu", "qemu64"]


def run(*command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def program(*arguments, lines):
    """The program's JSON for each line."""
    output = run(os.environ["OUTFLANK"], *arguments, "--json", text="\n".join(lines) + "\n")
    return [json.loads(line) for line in output.splitlines()]


def programs_perft(position, depth):
    return int(run(os.environ["OUTFLANK"], "perft", str(depth), "--position", position).split()[-1])


def make_database(name):
    """Ada beat Ben with f5d6c3 in 2020, and lost to him as White with f5d6c5 in 2022."""
    record = '[Black "{}"]\n[White "{}"]\n[Date "{}.01.01"]\n[Result "40-24"]\n\nf5 d6 {}\n\n'
    games = record.format("Ada Möss", "Ben Reed", 2020, "c3")
    games += record.format("Ben Reed", "Ada Möss", 2022, "c5")
    pathlib.Path(f"{name}.pgn").write_text(games)
    run(os.environ["OUTFLANK"], "db", "import", f"{name}.pgn", "--database", name)
    return name


def replies(*requests, flags=()):
    """The program's reply to each JSON request."""
    text = "".join(json.dumps({"id": number} | request) + "\n" for number, request in enumerate(requests))
    found = map(json.loads, run(os.environ["OUTFLANK"], *flags, text=text).splitlines())
    return sorted(found, key=lambda reply: reply.pop("id"))


def best_kernels():
    """The system, and not our own code, says what this processor has."""
    if platform.machine() == "aarch64":
        return "neon"
    needed = "avx512bw avx512cd avx512dq avx512vl avx512vbmi avx512_vbmi2 avx512_vpopcntdq avx512_vnni"
    with open("/proc/cpuinfo") as processor:
        if set(needed.split()) <= set(processor.read().split()):
            return "avx512"
    return "avx2" if "x86-64-v3 (supported" in run("ld.so", "--help") else "portable"


def needed_libraries(path):
    names = re.findall(r"\(NEEDED\).*\[(.+)\.so", run("readelf", "--dynamic", path))
    return {name for name in names if not name.startswith("ld-")}


def exported_symbols(path):
    return set(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", path).split())


def blocks_in(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
