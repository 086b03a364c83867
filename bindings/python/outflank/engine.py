"""The engine's calls."""

from __future__ import annotations

import json
import operator
import os
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, SupportsIndex

from ._core import HostEngine, Job, Request, as_pgn
from ._numpy import np
from .board import MOVES, Board, Position, position_text
from .boards import Boards
from .games import Game, read_games
from .results import Analysis, Colour, Continuations, Hint, Turn, from_json

if TYPE_CHECKING:
    from numpy.typing import NDArray

Setting = str | int | float | bool | os.PathLike[str] | None
"""A setting's value. True and False are "on" and "off", and None leaves the setting as it is."""

_Move = str | SupportsIndex
_Clock = float | tuple[float, float] | Mapping[str, float]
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

    A position is a Board, a Game, or text: a board, a transcript such as "f5d6c3", both, or the name of an
    opening. Empty text is the start. A move is a square from "a1" to "h8", or "pass". Bad input raises
    ValueError.

    Once `stop` is set, a search answers with the best that it has. `on_progress` hears each finished
    iteration, on the caller's thread. An exception from it ends the search, as Ctrl-C does.

    `Engine(workers=N)` lets only N calls search at once. The others wait, and the one with the highest
    `priority` starts first. `Engine(database=FILE)` names the database for `games`.
    """

    def __init__(self, **settings: Setting) -> None:
        self._settings = settings
        self._native: HostEngine | None = None
        self._own_native()
        _engines.add(self)

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"

    def hint(
        self, position: Position = "", moves: _MoveCount | None = None, *,
        only: Iterable[_Move] | None = None, priority: int = 0,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> list[Hint]:
        """The best moves, best first. A forced pass is a move, and a finished game has none.

        `only` names the moves to rate. `moves` is how many to return: by default one, or all of `only`.
        """
        fields = {"op": "hint", "moves": moves, "only": _names(only), "priority": priority}
        return self._ask(fields, position, settings, stop, on_progress).hints()[0]

    def solve(
        self, position: Position = "", moves: _MoveCount | None = None, *, wld: bool = False,
        only: Iterable[_Move] | None = None, priority: int = 0,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> list[Hint]:
        """As `hint`, with exact scores, or with `wld` proven signs. Only limits on time and nodes hold."""
        fields = {"op": "solve", "moves": moves, "wld": bool(wld), "only": _names(only), "priority": priority}
        return self._ask(fields, position, settings, stop, on_progress).hints()[0]

    def move(
        self, position: Position = "", *,
        clock: _Clock | None = None, only: Iterable[_Move] | None = None, priority: int = 0,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> str:
        """What the engine would play, with its level's noise. In a finished game, "pass".

        `clock` is the mover's seconds for the rest of the game, or a pair of those and the increment.
        """
        return self.take_turn(
            position, clock=clock, only=only, priority=priority, stop=stop, on_progress=on_progress,
            **settings).move

    def take_turn(
        self, position: Position = "", *,
        clock: _Clock | None = None, only: Iterable[_Move] | None = None, priority: int = 0,
        stop: Stop | None = None, on_progress: _HintListener | None = None, **settings: Setting
    ) -> Turn:
        """As `move`, with the position after the move. A Board that is passed does not change."""
        fields = {"op": "move", "clock": _clock(clock), "only": _names(only), "priority": priority}
        return from_json(Turn, _reply(self._ask(fields, position, settings, stop, on_progress)))

    def play(self, position: Position, move: _Move) -> Turn:
        """The position after a legal move. A Board that is passed does not change."""
        return from_json(Turn, _reply(self._ask({"op": "play", "move": _name(move)}, position)))

    def analyze(
        self, game: Position | bytes | os.PathLike[str], *, turns: Iterable[int] | None = None,
        priority: int = 0, stop: Stop | None = None,
        on_progress: Callable[[int, float], object] | None = None, **settings: Setting
    ) -> Analysis:
        """Judges every move of one game, or only those whose numbers, counted from 1, are in `turns`.

        Text or bytes are the game itself, in any format that Outflank reads. A `pathlib.Path` names a file.

        `on_progress` hears the number of plies before each position and its value for Black, last first.
        After a stop, the remaining moves get only a glance.
        """
        if isinstance(game, os.PathLike):
            game = _only_game_in(game)
        if isinstance(game, Game) and game.moves:
            game = as_pgn(Board(game), game.black, game.white, game.dealt_moves)
        numbers = None if turns is None else [operator.index(turn) for turn in turns]
        fields = {"op": "analyze", "turns": numbers, "priority": priority}
        job = self._ask(fields, game, settings, stop, on_progress)
        return from_json(Analysis, _reply(job), without="game")

    def legal(self, position: Position = "") -> list[str]:
        """The legal moves: just "pass" if that is forced, and none once the game is over."""
        return Board(position).legal_moves

    def board(self, position: Position = "") -> str:
        """64 cells of X, O and -, a space, and the side to move."""
        return Board(position).text

    def final_score(self, position: Position) -> int | None:
        """The margin of the side to move, as `board` names it, or None if the game is not over."""
        return Board(position).score

    def opening(self, position: Position) -> str | None:
        """The name of the last named position that the game has passed through."""
        name: str | None = _reply(self._ask({"op": "opening"}, position))["opening"]
        return name

    def book(self, position: Position = "", **settings: Setting) -> list[Hint]:
        """The book's moves, best first. Outside the book there are none."""
        return self._ask({"op": "book"}, position, settings).hints()[0]

    def games(
        self, position: Position = "", *, player: str | None = None, colour: Colour | None = None,
        years: int | str | tuple[int, int] | None = None, priority: int = 0
    ) -> Continuations:
        """What was played here in the database's games. A locked database raises TimeoutError.

        `colour` is the side that `player` had. `years` is one year, or the first and the last.
        """
        if colour is not None and (player is None or colour not in ("black", "white")):
            raise ValueError("colour: it is 'black' or 'white', and needs a player")
        span = "-".join(map(str, years)) if isinstance(years, tuple) else years
        fields = {"op": "games", "player": player, "as": colour, "years": span, "priority": priority}
        return from_json(Continuations, _reply(self._ask(fields, position)), without="results_for")

    def hint_many(
        self, positions: Iterable[Position], moves: _MoveCount = 1, *,
        priority: int = 0, stop: Stop | None = None, **settings: Setting
    ) -> list[list[Hint]]:
        """What `hint` gives on one thread for each position, in order.

        `threads` positions are searched at once, and they share `hash`. A bad position is refused before
        any is searched. After a stop, the list ends before the first that was not finished.
        """
        return self._ask_many({"op": "hint", "moves": moves, "priority": priority}, positions, settings, stop)

    def solve_many(
        self, positions: Iterable[Position], moves: _MoveCount = 1, *, wld: bool = False,
        priority: int = 0, stop: Stop | None = None, **settings: Setting
    ) -> list[list[Hint]]:
        """As `hint_many`, for `solve`."""
        fields = {"op": "solve", "moves": moves, "wld": bool(wld), "priority": priority}
        return self._ask_many(fields, positions, settings, stop)

    def evaluate(
        self, games: Boards, *, depth: int = 0,
        priority: int = 0, stop: Stop | None = None, **settings: Setting
    ) -> NDArray[np.float32]:
        """Each game's score for the side to move. A finished game gets its final score.

        At depth 0 this is the static evaluation, whatever limits the engine has, and it neither waits nor
        stops. At a greater depth it is the score that `hint` gives. Every core is used, unless `threads` is
        set.
        """
        if depth != 0:
            fields = {"op": "hint", "priority": priority}
            return self._ask_boards(fields, games, {**settings, "depth": depth}, stop)[1]
        for name, value in settings.items():
            if value is not None and name not in ("strategy", "weights", "threads"):
                raise ValueError(f"{name}: at depth 0, evaluate takes only strategy, weights and threads")
        scores = np.empty(len(_checked(games)), np.float32)
        # The bitboards are a copy, so other threads may step the games meanwhile.
        self._own_native().write_static_scores(_request({}, "", settings), games.bitboards, scores)
        return scores

    def moves(
        self, games: Boards, *, priority: int = 0, stop: Stop | None = None, **settings: Setting
    ) -> NDArray[np.int64]:
        """The action that the engine would play in each game, ready for `games.step`.

        Each game has its own random numbers. Every core is used, unless `threads` is set.
        """
        return self._ask_boards({"op": "move", "priority": priority}, games, settings, stop)[0]

    def cancel_all(self) -> int:
        """Cuts short, as a stop does, every call that is searching or waiting. Returns their number."""
        return self._own_native().cancel_all()

    def _own_native(self) -> HostEngine:
        if self._native is None:
            self._native = HostEngine(_changes(self._settings))
        return self._native

    def _ask(
        self, fields: Mapping[str, object], position: Position | bytes,
        settings: Mapping[str, Setting] | None = None,
        stop: Stop | None = None, on_progress: Callable[..., object] | None = None
    ) -> Job:
        request = _request({**fields, "progress": on_progress is not None}, position, settings or {})
        return _finish(Job(self._own_native(), request), stop, on_progress)

    def _ask_many(
        self, fields: Mapping[str, object], positions: Iterable[Position], settings: Mapping[str, Setting],
        stop: Stop | None
    ) -> list[list[Hint]]:
        if isinstance(positions, (str, bytes)):
            raise TypeError("positions must be a list of positions, not one string")
        texts = [position_text(position) for position in positions]
        return _finish(Job.batch(self._own_native(), _request(fields, "", settings), texts), stop).hints()

    def _ask_boards(
        self, fields: Mapping[str, object], games: Boards, settings: Mapping[str, Setting], stop: Stop | None
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """The first move of each game's answer, and its score."""
        actions, scores = np.empty(len(_checked(games)), np.int64), np.empty(len(games), np.float32)
        job = Job.boards(self._own_native(), _request(fields, "", settings), games.bitboards, games.turn)
        _finish(job, stop).write_choices(actions, scores)
        return actions, scores


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _drop_inherited_engines() -> None:
    """A forked child lacks an engine's threads, so it would wait for ever to use it, or even to free it."""
    for engine in _engines:
        if engine._native is not None:
            engine._native.keep_for_ever()
            engine._native = None


os.register_at_fork(after_in_child=_drop_inherited_engines)


def _finish(job: Job, stop: Stop | None, on_progress: Callable[..., object] | None = None) -> Job:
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


def _reply(job: Job) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(job.reply())
    return fields


def _request(
    fields: Mapping[str, object], position: Position | bytes, settings: Mapping[str, Setting]
) -> Request:
    """`fields` are those of a JSON request. A type that JSON lacks, such as NumPy's, goes as text."""
    return Request(json.dumps(fields, default=str), position_text(position), _changes(settings))


def _name(move: _Move) -> str:
    if isinstance(move, str):
        return move
    if not 0 <= operator.index(move) < len(MOVES):
        raise ValueError(f"{move} is not an action: the squares are 0 to 63, and 64 is the pass")
    return MOVES[move]


def _names(moves: Iterable[_Move] | None) -> list[str] | None:
    if isinstance(moves, (str, bytes)):
        raise TypeError("only must be a list of moves, not one string")
    return None if moves is None else [_name(move) for move in moves]


def _clock(clock: _Clock | None) -> dict[str, str] | None:
    """The times go as text, so that an infinite one gets the engine's own message."""
    if clock is None:
        return None
    if isinstance(clock, Mapping):
        return {name: str(time) for name, time in clock.items()}
    seconds, increment = clock if isinstance(clock, (tuple, list)) else (clock, 0.0)
    return {"seconds": str(seconds), "increment": str(increment)}


def _checked(games: Boards) -> Boards:
    if not isinstance(games, Boards):
        raise TypeError(f"Boards are needed, such as Boards(['f5d6']), not {type(games).__name__}")
    return games


def _only_game_in(path: os.PathLike[str]) -> Game:
    games = read_games(path)
    game = next(games)
    if next(games, None) is not None:
        raise ValueError(f"{os.fspath(path)} holds more than one game; take them from outflank.read_games")
    return game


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
