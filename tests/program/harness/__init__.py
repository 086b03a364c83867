"""What the end-to-end tests share. The rules of the game are in `othello`, and the referee's helpers in
`matches`."""
from .files import (
    BUILD, DATA, GRHINO, MOCK_ENGINE, PROGRAM, ROOT, SHARED,
    append, code_blocks, copy_samples, dialogue, lines_with, read, snapshot, write,
)
from .othello import EXAMPLE_GRID, EXAMPLE_MOVES, FORCED_PASS_GAME
from .processes import (
    Process, Terminal, closed_pipe, file_size_limit, gtp, is_running, moves_in, outflank, refused, run, start,
    wait_until,
)

__all__ = [
    "BUILD", "DATA", "GRHINO", "MOCK_ENGINE", "PROGRAM", "ROOT", "SHARED",
    "append", "code_blocks", "copy_samples", "dialogue", "lines_with", "read", "snapshot", "write",
    "EXAMPLE_GRID", "EXAMPLE_MOVES", "FORCED_PASS_GAME",
    "Process", "Terminal", "closed_pipe", "file_size_limit", "gtp", "is_running", "moves_in", "outflank",
    "refused", "run", "start", "wait_until",
]
