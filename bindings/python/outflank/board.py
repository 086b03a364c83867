"""One game, with the rules."""

from __future__ import annotations

import operator
import re
from typing import TYPE_CHECKING, SupportsIndex, TypeVar

from . import _core
from ._numpy import np
from ._picture import picture_of
from .games import Game
from .results import Colour

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOVES: tuple[str, ...] = _core.move_names
"""The name of each action: "a1" is 0, "b1" is 1, "h8" is 63 and "pass" is 64."""

PASS = MOVES.index("pass")

_Self = TypeVar("_Self", bound="Board")

# One line that has no comment, and ends as a file of games does.
_FILE_NAME = re.compile(r"[^\r\n#%;]*\.(txt|ggf|pgn|sgf|wtb|obf|grid|gam|jsonl?|[ct]sv)", re.IGNORECASE)


class Board(_core.Board):
    """A position and the moves that led to it. `position` is anything that the engine takes.

    The sides strictly take turns: a forced pass is the move "pass". A finished game has no legal move.
    Two boards are equal, and hash alike, if they have the same discs and the same side to move.
    """

    def __init__(self, position: Position = "") -> None:
        if isinstance(position, Board):
            super().__init__(position, True)
        else:
            super().__init__(position_text(position))

    @classmethod
    def from_bitboards(
        cls: type[_Self], mover: SupportsIndex, opponent: SupportsIndex, turn: Colour = "black"
    ) -> _Self:
        """The board whose `bitboards` and `turn` these are."""
        discs = operator.index(mover), operator.index(opponent)
        if not all(0 <= side < 1 << 64 for side in discs):
            raise ValueError("a bitboard is a number from 0 to 2**64 - 1")
        if turn not in ("black", "white"):
            raise ValueError(f"turn: {turn!r} is not 'black' or 'white'")
        board = cls.__new__(cls)
        _core.Board.__init__(board, *discs, turn == "white")
        return board

    @property
    def result(self) -> int | None:
        """Black's final margin, or None if the game is not over."""
        score = self.score
        return score if score is None or self.turn == "black" else -score

    def copy(self: _Self, *, stack: bool = True) -> _Self:
        """A board that changes independently. With `stack=False` it has no moves to take back."""
        board = type(self).__new__(type(self))
        _core.Board.__init__(board, self, bool(stack))
        return board

    def to_numpy(self) -> NDArray[np.uint8]:
        """Zeros and ones of shape (2, 8, 8): the mover's discs and the opponent's, by row and column."""
        return planes_of(np.array(self.bitboards, np.uint64))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.bitboards == other.bitboards and self.turn == other.turn

    __hash__ = _core.Board.__hash__

    def __copy__(self: _Self) -> _Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.transcript,), self.__dict__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.transcript!r})"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        return picture_of(self)


Position = str | Board | Game
"""As text, a position is a board, a transcript such as "f5d6c3", both, or the name of an opening."""


def position_text(position: Position | bytes) -> bytes:
    """The position as the engine reads it. Text is never taken for a file's name, so it may be anyone's."""
    if isinstance(position, Board):
        return position.transcript.encode()
    if isinstance(position, Game):
        return " ".join((position.start, *position.moves)).encode()
    if isinstance(position, bytes):
        return position
    if not isinstance(position, str):
        raise TypeError(f"a position is text, such as 'f5d6', or a Board, not {type(position).__name__}")
    if len(position) < 4096 and _FILE_NAME.fullmatch(position):
        raise ValueError(
            f"position: {position!r} looks like a file's name, but text is taken as the game itself. "
            "Read the file with outflank.read_games, or give analyze a pathlib.Path")
    return position.encode(errors="surrogateescape")


def planes_of(bitboards: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """Turns each bitboard of a contiguous array into 8 rows of 8."""
    rows = bitboards.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(rows, bitorder="little").reshape(*bitboards.shape, 8, 8)
