"""The engine's calls."""

import os
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, Protocol

from ._core import AnalysisEngine, AnalysisRequest, Job, Operation
from .results import Analysis, Hint, analysis_from_json

Setting = str | int | float | bool | os.PathLike[str] | None
"""A setting's value. True and False are "on" and "off", and None leaves the setting as it is."""

_MoveCount = int | Literal["all"]
_HintListener = Callable[[list[Hint]], object]

# Ctrl-C and a stop are noticed within this many seconds.
_TURN = 0.02


class Stop(Protocol):
    """Something by which another thread or a listener cuts a search short, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class Engine:
    """Answers questions on positions. It keeps no game, and any number of threads may use it at once.

    Settings have the program's names, with underscores for hyphens: `Engine(depth=12, move_time=0.5)`. Those
    that are given to a call hold for that call only.

    A position is a board, a transcript such as "f5d6c3", both, or the name of an opening. Empty text is the
    start. A move is a square from "a1" to "h8", or "pass". Bad input raises ValueError.

    Once `stop` is set, a search answers with the best that it has. `on_progress` hears each finished
    iteration, on the caller's thread. An exception from it ends the search, as Ctrl-C does.
    """

    def __init__(self, **settings: Setting) -> None:
        self._settings = settings
        self._native: AnalysisEngine | None = None
        self._own_native()
        _engines.add(self)

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"

    def hint(
        self, position: str = "", moves: _MoveCount = 1, *,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> list[Hint]:
        """The best moves, best first. A forced pass is a move, and a finished game has none."""
        return self._ask(_request(Operation.hint, position, settings, moves), stop, on_progress).hints()[0]

    def solve(
        self, position: str = "", moves: _MoveCount = 1, *, wld: bool = False,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> list[Hint]:
        """As `hint`, with exact scores, or with `wld` proven signs. Only limits on time and nodes hold."""
        request = _request(Operation.solve, position, settings, moves, wld)
        return self._ask(request, stop, on_progress).hints()[0]

    def move(
        self, position: str = "", *,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> str:
        """What the engine would play, with its level's noise. In a finished game, "pass"."""
        return self._ask(_request(Operation.move, position, settings), stop, on_progress).hints()[0][0].move

    def analyze(
        self, game: str | bytes, *,
        stop: Stop | None = None, on_progress: Callable[[int, float], object] | None = None,
        **settings: Setting
    ) -> Analysis:
        """Judges every move of one game, which is the text or the bytes of any format that Outflank reads.

        `on_progress` hears the number of plies before each position and its value for Black, last first.
        After a stop, the remaining moves get only a glance.
        """
        job = self._ask(_request(Operation.analyze, game, settings), stop, on_progress)
        return analysis_from_json(job.analysis_json())

    def legal(self, position: str = "") -> list[str]:
        """The legal moves: just "pass" if that is forced, and none once the game is over."""
        return self._ask(_request(Operation.legal, position, {})).legal()

    def board(self, position: str = "") -> str:
        """64 cells of X, O and -, a space, and the side to move."""
        return self._ask(_request(Operation.legal, position, {})).board()

    def final_score(self, position: str) -> int | None:
        """The margin of the side to move, as `board` names it, or None if the game is not over."""
        return self._ask(_request(Operation.legal, position, {})).final_score()

    def hint_many(
        self, positions: Iterable[str], moves: _MoveCount = 1, *,
        stop: Stop | None = None, **settings: Setting
    ) -> list[list[Hint]]:
        """What `hint` gives on one thread for each position, in order.

        `threads` positions are searched at once, and they share `hash`. A bad position is refused before
        any is searched. After a stop, the list ends before the first that was not finished.
        """
        return self._ask_many(_request(Operation.hint, "", settings, moves), positions, stop)

    def solve_many(
        self, positions: Iterable[str], moves: _MoveCount = 1, *, wld: bool = False,
        stop: Stop | None = None, **settings: Setting
    ) -> list[list[Hint]]:
        """As `hint_many`, for `solve`."""
        return self._ask_many(_request(Operation.solve, "", settings, moves, wld), positions, stop)

    def _own_native(self) -> AnalysisEngine:
        if self._native is None:
            self._native = AnalysisEngine(_changes(self._settings))
        return self._native

    def _ask(
        self, request: AnalysisRequest, stop: Stop | None = None,
        on_progress: Callable[..., object] | None = None
    ) -> Job:
        return _finish(Job(self._own_native(), request, on_progress is not None), stop, on_progress)

    def _ask_many(
        self, request: AnalysisRequest, positions: Iterable[str], stop: Stop | None
    ) -> list[list[Hint]]:
        if isinstance(positions, (str, bytes)):
            raise TypeError("positions must be a list of positions, not one string")
        texts = [_position(position) for position in positions]
        return _finish(Job.batch(self._own_native(), request, texts), stop, None).hints()


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _drop_inherited_engines() -> None:
    """A forked child lacks an engine's threads, so it would wait for ever to use it, or even to free it."""
    for engine in _engines:
        if engine._native is not None:
            engine._native.keep_for_ever()
            engine._native = None


os.register_at_fork(after_in_child=_drop_inherited_engines)


def _finish(job: Job, stop: Stop | None, on_progress: Callable[..., object] | None) -> Job:
    """Waits for the job. Whatever is raised meanwhile, no search is left running."""
    try:
        is_over = False
        while not is_over:
            if stop is not None and stop.is_set():
                job.cancel()
            is_over = job.wait(_TURN)
            if on_progress is not None:
                for arguments in job.take_progress():
                    on_progress(*arguments)
    finally:
        job.close()
    return job


def _request(
    operation: Operation, position: str | bytes, settings: Mapping[str, Setting],
    moves: _MoveCount = 1, wld: bool = False
) -> AnalysisRequest:
    return AnalysisRequest(operation, _position(position), _as_typed(moves), wld, _changes(settings))


def _position(position: str | bytes) -> bytes:
    if not isinstance(position, (str, bytes)):
        raise TypeError(f"a position is text, such as 'f5d6', not {type(position).__name__}")
    return position.encode(errors="surrogateescape") if isinstance(position, str) else position


def _changes(settings: Mapping[str, Setting]) -> list[tuple[bytes, bytes]]:
    given = ((name, value) for name, value in settings.items() if value is not None)
    return [(name.replace("_", "-").encode(), _as_typed(value)) for name, value in given]


def _as_typed(value: Setting) -> bytes:
    """A value as it would be typed after a flag. `1e6` is a whole number."""
    if isinstance(value, bool):
        return b"on" if value else b"off"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return os.fsencode(value if isinstance(value, os.PathLike) else str(value))
