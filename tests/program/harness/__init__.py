"""What most end-to-end tests use. `othello` has the rules of the game, and `matches` runs the referee."""
from .files import (  # noqa: F401
    BUILD, DATA, GRHINO, MOCK_ENGINE, PROGRAM, ROOT, SHARED,
    append, code_blocks, copy_samples, dialogue, has_contents, lines_with, read, snapshot, write,
)
from .othello import EXAMPLE_GRID, EXAMPLE_MOVES, FORCED_PASS_GAME  # noqa: F401
from .processes import (  # noqa: F401
    Process, Terminal, closed_pipe, core_count, file_size_limit, gtp, is_running, moves_in, outflank,
    private_network, refused, run, start, wait_until,
)
