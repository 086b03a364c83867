"""Many games at once, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._numpy import np
from .board import MOVES, Board, Position, planes_of
from .games import Game

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    _Selection = slice | Sequence[int] | NDArray[Any]


class Boards:
    """Games that are stepped together. `games` is their number, or a position for each.

    An action is a square, from 0 for a1 and 1 for b1 to 63 for h8, or 64 for a pass. The sides strictly
    take turns, so a forced pass is a step. A finished game stays as it is until it is reset.

    Each property gives a new array with a row for each game. Planes and scores are for the side to move.
    """

    __slots__ = ("_bitboards", "_turn")
    _bitboards: NDArray[np.uint64]
    _turn: NDArray[np.uint8]

    def __init__(self, games: int | Iterable[Position]) -> None:
        if isinstance(games, (int, np.integer)):
            if games < 0:
                raise ValueError(f"the number of games cannot be {games}")
            self._bitboards = np.empty((games, 2), np.uint64)
            self._turn = np.empty(games, np.uint8)
            self.reset()
            return
        if isinstance(games, (str, bytes, Board, Game)):
            raise TypeError("Boards takes a number of games or a list of positions, not one position")
        bitboards, turn = [], []
        for number, position in enumerate(games):
            try:
                board = position if isinstance(position, Board) else Board(position)
            except ValueError as error:
                raise ValueError(f"games[{number}]: {error}") from None
            bitboards.append(board.bitboards)
            turn.append(board.turn == "white")
        self._bitboards = np.array(bitboards, np.uint64).reshape(-1, 2)
        self._turn = np.array(turn, np.uint8)

    @staticmethod
    def from_bitboards(bitboards: ArrayLike, turn: ArrayLike = 0) -> Boards:
        """The games whose `bitboards` and `turn` these are. The arrays are copied."""
        # NumPy would turn a list that has numbers on both sides of 2**63 into floats.
        is_list = isinstance(bitboards, (list, tuple))
        given = np.asarray(bitboards, np.uint64 if is_list else None)
        if given.dtype.kind not in "iu" or given.dtype.itemsize != 8:
            raise TypeError(f"bitboards must be 64-bit integers, not {given.dtype}")
        if given.ndim != 2 or given.shape[1] != 2:
            raise ValueError(f"bitboards must have the shape (games, 2), not {given.shape}")
        discs = given.astype(np.uint64, order="C")
        overlaps = np.flatnonzero(discs[:, 0] & discs[:, 1])
        if overlaps.size:
            raise ValueError(f"bitboards[{overlaps[0]}]: both sides have a disc on one square")
        turns = np.asarray(turn)
        if turns.shape not in ((), (len(discs),)) or not np.isin(turns, (0, 1)).all():
            raise ValueError("turn must be 0 for Black or 1 for White, once or for each game")
        return Boards._of(discs, np.broadcast_to(turns, len(discs)).astype(np.uint8))

    @staticmethod
    def _of(bitboards: NDArray[np.uint64], turn: NDArray[np.uint8]) -> Boards:
        games = Boards.__new__(Boards)
        games._bitboards, games._turn = bitboards, turn
        return games

    @property
    def observation(self) -> NDArray[np.uint8]:
        """Zeros and ones of shape (games, 2, 8, 8): the mover's discs and the opponent's."""
        return planes_of(self._bitboards)

    @property
    def legal_mask(self) -> NDArray[np.bool_]:
        """Shape (games, 65). A finished game has only the pass, so that every row can be sampled from."""
        masks = np.empty((len(self), len(MOVES)), np.bool_)
        _core.write_legal_masks(self._bitboards, masks)
        return masks

    @property
    def is_over(self) -> NDArray[np.bool_]:
        is_over = np.empty(len(self), np.bool_)
        _core.write_is_over(self._bitboards, is_over)
        return is_over

    @property
    def score(self) -> NDArray[np.int32]:
        """The final margin in discs for the side to move, or 0 if the game is not over."""
        scores = np.empty(len(self), np.int32)
        _core.write_final_scores(self._bitboards, scores)
        return scores

    @property
    def result(self) -> NDArray[np.int32]:
        """As `score`, for Black."""
        scores = self.score
        return np.where(self._turn, -scores, scores)

    @property
    def turn(self) -> NDArray[np.uint8]:
        """0 where Black is to move, and 1 where White is."""
        return self._turn.copy()

    @property
    def discs(self) -> NDArray[np.int32]:
        """Shape (games, 2): the numbers of Black's discs and of White's."""
        counts = self.observation.sum(axis=(2, 3), dtype=np.int32)
        return np.where(self._turn[:, None], counts[:, ::-1], counts)

    @property
    def bitboards(self) -> NDArray[np.uint64]:
        """Shape (games, 2): the mover's discs and the opponent's. Bit n is the square of action n."""
        return self._bitboards.copy()

    def step(self, actions: ArrayLike) -> None:
        """Plays an action in each game. A finished game ignores its action.

        An illegal action raises ValueError, and then no game changes.
        """
        given = np.asarray(actions)
        if given.shape != (len(self),):
            raise ValueError(f"actions must have the shape ({len(self)},), not {given.shape}")
        if given.dtype.kind not in "iu" and given.size:
            raise TypeError(f"actions must be integers, not {given.dtype}")
        _core.step(self._bitboards, self._turn, np.ascontiguousarray(given, np.int64))

    def reset(self, which: int | _Selection | None = None) -> None:
        """Puts games back to the start. `which` is a mask, indices or a slice. The default is all."""
        self[slice(None) if which is None else which] = _START

    def copy(self) -> Boards:
        return Boards._of(self.bitboards, self.turn)

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._turn)

    def __iter__(self) -> Iterator[Board]:
        return (self[number] for number in range(len(self)))

    @overload
    def __getitem__(self, which: int) -> Board: ...

    @overload
    def __getitem__(self, which: _Selection) -> Boards: ...

    def __getitem__(self, which: int | _Selection) -> Board | Boards:
        """A copy of one game as a Board, or of several as Boards."""
        rows = self._rows(which)
        turn = self._turn[rows]
        if turn.ndim == 0:
            mover, opponent = self._bitboards[rows]
            return Board.from_bitboards(mover, opponent, "white" if turn else "black")
        return Boards._of(self._bitboards[rows].copy(), turn.copy())

    def __setitem__(self, which: int | _Selection, positions: Position | Boards) -> None:
        """Sets the selected games to one position, or to as many Boards."""
        rows = self._rows(which)
        if isinstance(positions, Boards):
            self._bitboards[rows], self._turn[rows] = positions.bitboards, positions.turn
        else:
            board = positions if isinstance(positions, Board) else Board(positions)
            self._bitboards[rows] = np.array(board.bitboards, np.uint64)
            self._turn[rows] = board.turn == "white"

    def __reduce__(self) -> tuple[object, ...]:
        return Boards.from_bitboards, (self._bitboards, self._turn)

    def __repr__(self) -> str:
        return f"<Boards: {len(self)} games, {self.is_over.sum()} over>"

    @staticmethod
    def _rows(which: int | _Selection) -> Any:
        """An index that selects along the first axis only."""
        if isinstance(which, slice):
            return which
        rows = np.asarray(which)
        if rows.ndim > 1 or (rows.ndim == 0 and rows.dtype.kind not in "iu"):
            raise IndexError("games are selected by a number, a slice, a list of numbers or a mask")
        return rows if rows.size else rows.astype(np.intp)


_START = Board()
