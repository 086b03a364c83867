"""The rules of Othello, written apart from the engine's so that its answers can be checked."""
import itertools
from typing import NamedTuple

# White must pass after these moves, and a7 is legal for Black only.
FORCED_PASS_GAME = "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3"

# The two example games of the page that describes the classic strategies.
EXAMPLE_GRID = (
    "36 35 23 24 48 39 40 16 54 50 15 12 38 27 9 19 31 26 22 1 4 8 14 32 37 34 5 0 0 7 17 25 "
    "52 49 2 0 0 45 55 20 13 10 3 6 21 41 46 47 51 11 29 28 30 42 59 60 18 43 44 33 53 56 57 58")
EXAMPLE_MOVES = (
    "F5D6C3D3C4F4F6F3E6E7D7G6G5C5C6H6D8E8F8G4F7B3E3B4H4H5H7B5B6C7H3G3C2C8A5A4A6E2D2A3F1G8H2F2A2B7E1G2A8A7B8A1"
    "H8G7G1B1B2C1D1H1")

SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]


def _rays_from(square):
    row, column = divmod(square, 8)
    for down, right in set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}:
        steps = ((row + down * n, column + right * n) for n in range(1, 8))
        yield [8 * r + c for r, c in steps if 0 <= r < 8 and 0 <= c < 8]


RAYS = [list(_rays_from(square)) for square in range(64)]


class Position(NamedTuple):
    """`cells` runs from a1 to h8, with X for Black and O for White. The default is the start."""

    cells: str = "-" * 27 + "OX------XO" + "-" * 27
    mover: str = "X"

    @classmethod
    def from_bitboards(cls, mover, opponent):
        cells = ("X" if mover >> bit & 1 else "O" if opponent >> bit & 1 else "-" for bit in range(64))
        return cls("".join(cells))

    def __str__(self):
        return f"{self.cells} {self.mover}"

    @property
    def opponent(self):
        return "O" if self.mover == "X" else "X"

    @property
    def empties(self):
        return self.cells.count("-")

    def _flips(self, square):
        flips = []
        for ray in RAYS[square]:
            for length, other in enumerate(ray):
                if self.cells[other] == self.mover:
                    flips += ray[:length]
                if self.cells[other] in (self.mover, "-"):
                    break
        return flips

    def moves(self):
        return [SQUARES[square] for square in range(64) if self.cells[square] == "-" and self._flips(square)]

    def passed(self):
        return Position(self.cells, self.opponent)

    def is_over(self):
        return not self.moves() and not self.passed().moves()

    def must_pass(self):
        return not self.moves() and not self.is_over()

    def after(self, move):
        """Plays a square in either case, or a pass in any spelling. The move must be legal."""
        if move.lower() in ("pa", "pass", "@@@@"):
            assert not self.moves(), f"{self} has a move, and cannot pass"
            return self.passed()
        square = SQUARES.index(move.lower())
        flips = self._flips(square)
        assert self.cells[square] == "-" and flips, f"{move} is not legal in {self}"
        cells = list(self.cells)
        for changed in [square, *flips]:
            cells[changed] = self.mover
        return Position("".join(cells), self.opponent)

    def final_score(self):
        """For the mover. The empty squares go to the winner."""
        lead = self.cells.count(self.mover) - self.cells.count(self.opponent)
        return lead + self.empties * ((lead > 0) - (lead < 0))

    def solve(self, alpha=-64, beta=64):
        """The mover's score under best play, by plain alpha-beta."""
        moves = self.moves()
        if not moves:
            return self.final_score() if self.is_over() else -self.passed().solve(-beta, -alpha)
        best = -64
        for move in moves:
            best = max(best, -self.after(move).solve(-beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    def bitboards(self):
        """The mover's discs and the opponent's, with a1 as the lowest bit."""
        return tuple(
            sum(1 << square for square, cell in enumerate(self.cells) if cell == side)
            for side in (self.mover, self.opponent))

    def key(self):
        """The least `bitboards` of the eight rotations and reflections, by which books know a position."""
        rows = [self.cells[start:start + 8] for start in range(0, 64, 8)]
        forms = []
        for _ in range(4):
            rows = ["".join(column) for column in zip(*reversed(rows))]
            forms += ["".join(rows), "".join(reversed(rows))]
        return min(Position(cells, self.mover).bitboards() for cells in forms)


def split_moves(transcript):
    return [transcript[start:start + 2] for start in range(0, len(transcript), 2)]


def plies_of(transcript):
    """Each position of a game with the move played in it. A forced pass is a ply too, as `pass`."""
    position = Position()
    for move in split_moves(transcript):
        if position.must_pass():
            yield position, "pass"
            position = position.passed()
        yield position, move
        position = position.after(move)


def position_after(transcript):
    position = Position()
    for before, move in plies_of(transcript):
        position = before.after(move)
    return position


def random_game(random, transcript="", empties=0):
    """Goes on from a transcript at random, until there are so many empties or the game is over."""
    position = position_after(transcript)
    while position.empties > empties and not position.is_over():
        if position.must_pass():
            position = position.passed()
        move = random.choice(position.moves())
        position = position.after(move)
        transcript += move
    return transcript
