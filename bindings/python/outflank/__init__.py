"""Outflank, an Othello engine.

    engine = outflank.Engine(depth=12)
    engine.hint("f5d6", moves=3)[0].score
    engine.move("f5d6")
"""

from . import _core
from .engine import Engine, Setting, Stop
from .results import Analysis, AnalyzedMove, Colour, Hint, Kind, PhaseLosses

__all__ = [
    "Analysis", "AnalyzedMove", "Colour", "Engine", "Hint", "Kind", "PhaseLosses", "Setting", "Stop",
    "kernels",
]

__version__: str = _core.version

kernels: str = _core.kernels
"""The search that this processor gets: "avx512", "avx2", "neon" or "portable"."""
