"""Reading files of games."""

import io
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Literal

from ._core import GameStream


@dataclass(frozen=True, slots=True)
class Game:
    """The main line of a recorded game. Text that the record lacks is empty. Each pair has Black first.

    `Board(game)` is its last position, from which `pop` leads back to its start.
    """

    moves: tuple[str, ...]
    """Every ply, with each forced pass as "pass"."""
    black: str
    white: str
    result: float | None
    """Black's margin in discs, before any komi. None if the game is unfinished and no result is recorded."""
    start: str
    """The board before the first move."""
    event: str
    place: str
    date: str
    ratings: tuple[float | None, float | None]
    komi: float
    ending: Literal["played_out", "resigned", "timed_out"]
    dealt_moves: int
    """The number of opening moves that neither player chose."""
    tags: dict[str, str] = field(hash=False)
    """Other details, under their names in PGN."""


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], *,
    skip_bad: bool = False, split: Literal["lines", "paragraphs", "ends"] | None = None
) -> Iterator[Game]:
    """The games of a file in any format that Outflank reads. `source` is its name, or an open file.

    A named file is read in constant memory. A bad game raises ValueError when it is reached, or with
    `skip_bad` gives a warning. `split` says where plain text divides into games, if that is misjudged.
    """
    if isinstance(source, (str, os.PathLike)):
        # Opening a named pipe twice would lose its contents. Any other file gets Python's usual errors.
        if os.path.isfile(source) or os.path.isdir(source) or not os.path.exists(source):
            io.FileIO(source).close()
        name = os.fsencode(source)
        return _games_in(GameStream(b"./-" if name == b"-" else name, None, split), skip_bad)
    if not hasattr(source, "read"):
        raise TypeError(f"read_games takes a file's name or an open file, not {type(source).__name__}")
    contents = source.read()
    if isinstance(contents, str):
        contents = contents.encode(errors="surrogateescape")
    return _games_in(GameStream(os.fsencode(str(getattr(source, "name", "text"))), contents, split), skip_bad)


def _games_in(stream: GameStream, skip_bad: bool) -> Iterator[Game]:
    while True:
        games, fault = stream.read()
        for note in stream.take_notes():
            warnings.warn(note, stacklevel=2)
        for fields in games:
            yield Game(*fields)
        if fault is not None:
            if not skip_bad:
                raise ValueError(fault)
            warnings.warn(fault, stacklevel=2)
        elif not games:
            return
