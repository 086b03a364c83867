from __future__ import annotations

from typing import Any, SupportsIndex, overload

from .results import Colour, Hint

version: str
kernels: str
move_names: tuple[str, ...]

_Array = object  # A contiguous NumPy array
_Settings = list[tuple[bytes, bytes]]


class Request:
    def __init__(self, fields: str, position: bytes, settings: _Settings, /) -> None: ...


class HostEngine:
    def __init__(self, settings: _Settings, /) -> None: ...
    def write_static_scores(self, request: Request, bitboards: _Array, scores: _Array, /) -> None: ...
    def cancel_all(self) -> int: ...
    def keep_for_ever(self) -> None: ...


class Job:
    def __init__(self, engine: HostEngine, request: Request, /) -> None: ...
    @staticmethod
    def batch(engine: HostEngine, request: Request, positions: list[bytes], /) -> Job: ...
    @staticmethod
    def boards(engine: HostEngine, request: Request, bitboards: _Array, turns: _Array, /) -> Job: ...
    def wait(self, seconds: float, /) -> bool: ...
    def take_progress(self) -> list[tuple[object, ...]]: ...
    def cancel(self) -> None: ...
    def close(self) -> None: ...
    def hints(self) -> list[list[Hint]]: ...
    def reply(self) -> str: ...
    def write_choices(self, actions: _Array, scores: _Array, /) -> None: ...


class Board:
    @overload
    def __init__(self, position: bytes, /) -> None: ...
    @overload
    def __init__(self, board: Board, with_moves: bool, /) -> None: ...
    @overload
    def __init__(self, mover: int, opponent: int, is_white_to_move: bool, /) -> None: ...

    def push(self, move: str | SupportsIndex) -> None:
        """Plays a move, given by name or as an action. An illegal move raises ValueError."""

    def pop(self) -> str:
        """Takes back the last move, and returns it."""

    @property
    def turn(self) -> Colour: ...

    @property
    def legal_moves(self) -> list[str]:
        """Just "pass" if that is forced, and empty once the game is over."""

    @property
    def move_stack(self) -> list[str]:
        """The moves that `pop` can take back, oldest first, with their passes."""

    @property
    def is_over(self) -> bool: ...

    @property
    def discs(self) -> tuple[int, int]:
        """The numbers of Black's discs and of White's."""

    @property
    def score(self) -> int | None:
        """The final margin for the side to move, or None if the game is not over."""

    @property
    def bitboards(self) -> tuple[int, int]:
        """The mover's discs and the opponent's. Bit 0 is a1, bit 1 is b1, and bit 63 is h8."""

    @property
    def text(self) -> str:
        """64 cells of X, O and -, a space, and the side to move."""

    @property
    def transcript(self) -> str:
        """The moves, after the first board if that is not the usual one."""

    def __hash__(self) -> int: ...


class GameStream:
    def __init__(self, name: bytes, contents: bytes | None, split: str | None, /) -> None: ...
    def read(self) -> tuple[list[tuple[Any, ...]], str | None]: ...
    def take_notes(self) -> list[str]: ...


def as_pgn(board: Board, black: str, white: str, dealt_moves: int, /) -> bytes: ...
def step(bitboards: _Array, turns: _Array, actions: _Array, /) -> None: ...
def write_legal_masks(bitboards: _Array, masks: _Array, /) -> None: ...
def write_is_over(bitboards: _Array, is_over: _Array, /) -> None: ...
def write_final_scores(bitboards: _Array, scores: _Array, /) -> None: ...
