"""What an engine answers. The fields are those of the program's JSON."""

from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin

Colour = Literal["black", "white"]

Kind = Literal["estimate", "book", "wld", "exact"]
"""How sure a score is. Of a "wld" score, only the sign is proven."""


@dataclass(frozen=True, slots=True)
class Hint:
    """A move and its score for the side to move: in discs, or in a classic strategy's own measure."""

    move: str
    score: float
    kind: Kind
    depth: int
    pv: tuple[str, ...]
    """The best play, from `move` on, with its passes."""


@dataclass(frozen=True, slots=True)
class AnalyzedMove:
    """A move that was played, beside the best one. Scores are for its mover."""

    number: int
    """It is as in a transcript. A pass has the number of the move after it."""
    colour: Colour
    board: str
    """The board before the move."""
    move: str
    score: float
    kind: Kind
    lost: float
    best: Hint
    dealt: bool = False
    """Nobody chose the move, so nobody is charged for it."""


@dataclass(frozen=True, slots=True)
class PhaseLosses:
    """The discs that one side lost in each phase of a game."""

    opening: float
    midgame: float
    endgame: float


@dataclass(frozen=True, slots=True)
class Analysis:
    """A whole game. Each pair has Black first."""

    players: tuple[str, str]
    opening: str | None
    moves: tuple[AnalyzedMove, ...]
    value: float
    """The last position's value for Black, which is the result if the game is over."""
    kind: Kind
    """How sure `value` is."""
    turned: int | None
    """The number of the mistake by which the game turned, if one did."""
    lost: tuple[float, float]
    phases: tuple[PhaseLosses, PhaseLosses]
    searcher: str
    """What searched, and with what limits, such as "master at depth 20"."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A move, and the position after it."""

    move: str
    board: str
    flipped: tuple[str, ...]
    discs: tuple[int, int]
    """Black's, then White's."""
    legal: tuple[str, ...]
    """Just "pass" if that is forced, and empty once the game is over."""
    over: bool
    score: int | None = None
    """The final margin of the side to move in `board`, or None if the game is not over."""


@dataclass(frozen=True, slots=True)
class Continuation:
    """A move in the database. Results are for the player who was asked for, or else for the mover."""

    move: str
    games: int
    wins: int
    draws: int
    losses: int
    by: Literal["player", "opponent"] | None = None
    """Who made the move, if a player was asked for."""


@dataclass(frozen=True, slots=True)
class Continuations:
    """What was played from a position, in the games of the database."""

    board: str
    games: int
    """All that reached the position, even if they ended there."""
    moves: tuple[Continuation, ...]
    player: str | None = None
    """The full name of the player who was asked for."""


_Result = TypeVar("_Result")


def from_json(kind: type[_Result], fields: dict[str, Any], *, without: str = "") -> _Result:
    """Converts a reply in JSON to a dataclass, which has no use for the field `without`."""
    result: _Result = _as_type(kind, {name: value for name, value in fields.items() if name != without})
    return result


def _as_type(kind: Any, value: Any) -> Any:
    """Converts parsed JSON by a type annotation. A dataclass must have all of its object's fields."""
    if get_origin(kind) is tuple:
        return tuple(_as_type(get_args(kind)[0], item) for item in value)
    if isinstance(value, dict):
        return kind(**{name: _as_type(kind.__annotations__[name], item) for name, item in value.items()})
    return float(value) if kind is float else value
