"""A board as SVG."""

from ._core import Board, move_names

_CELL = 36
_MARGIN = 22
_SIDE = 8 * _CELL
_DISC_COLOURS = {"X": "#161616", "O": "#fafafa"}


def picture_of(board: Board) -> str:
    """The discs, a dot on each legal move, a red mark on the last move, and a caption."""
    width, height = _SIDE + 2 * _MARGIN, _SIDE + 2 * _MARGIN + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" rx="6" fill="#22302a"/>',
        f'<rect x="{_MARGIN}" y="{_MARGIN}" width="{_SIDE}" height="{_SIDE}" fill="#2e8b57"/>',
    ]
    for line in range(8):
        edge = _MARGIN + line * _CELL
        grid = f"M{edge} {_MARGIN}v{_SIDE}M{_MARGIN} {edge}h{_SIDE}"
        parts.append(f'<path d="{grid}" stroke="#22302a"/>')
        parts.append(_label(edge + _CELL // 2, _MARGIN - 7, "abcdefgh"[line]))
        parts.append(_label(_MARGIN // 2, edge + _CELL // 2 + 5, str(line + 1)))

    legal = board.legal_moves
    last = [move for move in board.move_stack if move != "pass"][-1:]
    for square, cell in enumerate(board.text[:64]):
        if cell in _DISC_COLOURS:
            parts.append(_circle(square, 15, _DISC_COLOURS[cell]))
        if move_names[square] in legal:
            parts.append(_circle(square, 4, "#1c5a38"))
        if move_names[square] in last:
            parts.append(_circle(square, 4, "#e5484d"))

    black, white = board.discs
    action = "must pass" if legal == ["pass"] else "to move"
    state = "Game over" if board.is_over else f"{board.turn.capitalize()} {action}"
    parts.append(_label(width // 2, height - 10, f"Black {black}, White {white}. {state}."))
    return "\n".join([*parts, "</svg>"])


def _label(x: int, y: int, text: str) -> str:
    return f'<text x="{x}" y="{y}" fill="#e8eee9">{text}</text>'


def _circle(square: int, radius: int, colour: str) -> str:
    y, x = (_MARGIN + line * _CELL + _CELL // 2 for line in divmod(square, 8))
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'
