"""Where the programs and the data are, and short ways to handle the files in a test's folder."""
import gzip
import os
import re
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
DATA = ROOT / "tests/data"
SHARED = ROOT.parent / "shared/data"
GRHINO = Path("/usr/games/gtp-rhino")

# $OUTFLANK and $MOCK_ENGINE may name other programs than the build's, such as scripts that start an emulator.
BUILD = Path(os.environ.get("OUTFLANK_BUILD", ROOT / "build")).absolute()
PROGRAM = Path(os.environ.get("OUTFLANK", BUILD / "outflank")).absolute()
MOCK_ENGINE = Path(os.environ.get("MOCK_ENGINE", BUILD / "tests/mock_engine")).absolute()


def as_bytes(contents):
    return contents if isinstance(contents, bytes) else contents.encode()


def as_text(contents):
    """Keeps carriage returns, and any bytes that are not UTF-8."""
    return contents.decode(errors="surrogateescape")


def read(path):
    return as_text(Path(path).read_bytes())


def write(path, contents):
    """Writes text or bytes, and makes the folder if it is missing."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(as_bytes(contents))


def append(path, contents):
    with open(path, "ab") as file:
        file.write(as_bytes(contents))


def has_contents(path):
    return Path(path).exists() and Path(path).stat().st_size > 0


def snapshot(folder="."):
    """Everything under a folder, to compare later: each path with its bytes, or None if it is a folder."""
    paths = Path(folder).rglob("*")
    return {str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes() for path in paths}


def copy_samples(name):
    """Copies what a folder of tests/data holds into the test's folder, and unpacks each .gz file."""
    shutil.copytree(DATA / name, ".", dirs_exist_ok=True)
    for packed in Path().glob("*.gz"):
        write(packed.stem, gzip.decompress(packed.read_bytes()))
        packed.unlink()


def dialogue(name):
    """The lines of a file in tests/data/dialogues: `> ` marks the host's, and `< ` the engine's."""
    return read(DATA / f"dialogues/{name}.txt").splitlines()


def code_blocks(page, language):
    """The text of each fenced block of one language, in a page such as docs/commands.md."""
    blocks = re.findall(r"^```(.*)\n((?:.*\n)*?)```", read(ROOT / page), re.MULTILINE)
    return [text for tag, text in blocks if tag == language]


def lines_with(text, part):
    return [line for line in text.splitlines() if part in line]
