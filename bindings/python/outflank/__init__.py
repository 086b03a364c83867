"""Outflank, an Othello engine.

    engine = outflank.Engine(depth=12)
    engine.hint("f5d6", moves=3)[0].score
    board = outflank.Board("f5d6")
    board.push(engine.move(board))
"""

from . import _core
from .board import MOVES, PASS, Board, Position
from .boards import Boards
from .engine import Engine, Setting, Stop
from .games import Game, read_games
from .results import (
    Analysis, AnalyzedMove, Colour, Continuation, Continuations, Hint, Kind, PhaseLosses, Turn
)

__all__ = [
    "MOVES", "PASS", "Analysis", "AnalyzedMove", "Board", "Boards", "Colour", "Continuation", "Continuations",
    "Engine", "Game", "Hint", "Kind", "PhaseLosses", "Position", "Setting", "Stop", "Turn", "kernels",
    "read_games",
]

__version__: str = _core.version

kernels: str = _core.kernels
"""The search that this processor gets: "avx512", "avx2", "neon" or "portable"."""
