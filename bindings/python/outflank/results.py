"""What an engine answers. The fields are those of the program's JSON."""

import json
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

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
    turned: int | None
    """The number of the mistake by which the game turned, if one did."""
    lost: tuple[float, float]
    phases: tuple[PhaseLosses, PhaseLosses]
    searcher: str
    """What searched, and with what limits, such as "master at depth 20"."""


def analysis_from_json(text: str) -> Analysis:
    """Reads what `outflank analyze --json` prints for a game."""
    fields = json.loads(text)
    del fields["game"]
    analysis: Analysis = _as_type(Analysis, fields)
    return analysis


def _as_type(kind: Any, value: Any) -> Any:
    """Converts parsed JSON by a type annotation. A dataclass must have exactly its object's fields."""
    if get_origin(kind) is tuple:
        return tuple(_as_type(get_args(kind)[0], item) for item in value)
    if isinstance(value, dict):
        return kind(**{name: _as_type(kind.__annotations__[name], item) for name, item in value.items()})
    return float(value) if kind is float else value
