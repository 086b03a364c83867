"""`outflank book lines`, and `book build --position`."""

import pytest

from harness import outflank, refused, snapshot
from harness.othello import split_moves


def lines_within(discs, flags=""):
    return outflank(f"book lines --within {discs} --plies 7", flags).lines


def loss_of(line):
    """What the line's moves lose in all, by the scores of `book show`. The first move loses nothing."""
    moves = split_moves(line)
    pages = outflank("book show - --split lines", input="".join(f"{line[:2 * n]}\n" for n in range(1, 7)))
    loss = 0
    for move, page in zip(moves[1:], pages.out.split("\n\n")):
        scores = {row.split()[0]: float(row.split()[1]) for row in page.splitlines()}
        loss += max(scores.values()) - scores[move]
    return loss


def test_the_lines_are_just_those_that_lose_no_more():
    wide, narrow = lines_within(2), lines_within(1)
    assert len(set(wide)) == len(wide) > len(narrow) > 1
    assert all(line.startswith("f5") and len(line) <= 14 for line in wide)
    assert set(narrow) < set(wide)
    for line in wide[::len(wide) // 8]:
        # `book show` rounds each score to two places.
        assert loss_of(line) <= 1.05 if line in narrow else 0.95 < loss_of(line) <= 2.05


@pytest.mark.parametrize("flags", ["f5d6 --within 1 --plies 12", "--position f5f4 --within 0.5 --as black"])
def test_the_count_is_the_number_of_lines(flags):
    assert outflank("book lines --count", flags).lines == [str(len(outflank("book lines", flags).lines))]


def test_a_side_that_keeps_to_its_best_has_one_answer_to_each_move():
    lines = lines_within(4, "--as white")
    answers = {}
    for line in lines:
        for end in range(2, len(line), 4):
            assert answers.setdefault(line[:end], line[end:end + 2]) == line[end:end + 2]
    assert len(lines) > 3


@pytest.mark.parametrize("arguments, cause, status", [
    ("f5f5", "move 2", 1), ("f5d6 --standalone", "no move for this position", 1),
    ("Tiger --plies 5", "after move 5", 2), ("--within -1", "--within", 2),
])
def test_lines_that_cannot_be_listed_are_refused(arguments, cause, status):
    refused("book lines", arguments, saying=cause, status=status)


def test_a_book_grows_under_one_line_and_resumes():
    trunk = "f5f6e6f4g7"
    build = f"book build --position {trunk} --depth 2 --standalone --out line.book --positions"
    assert outflank(build, "12").lines == ["line.book: 17 positions"]
    before = snapshot()
    outflank(build, "12")
    assert snapshot() == before
    assert outflank(build, "20").lines == ["line.book: 25 positions"]
    lines = outflank("book lines --within 128 --book line.book --standalone").lines
    assert len([line for line in lines if line.startswith(trunk)]) > 1
    # Any other line is a spare move away from the trunk.
    assert all(line.startswith(trunk) or trunk.startswith(line[:-2]) for line in lines)


def test_a_book_cannot_grow_under_an_illegal_line():
    refused("book build --position f5f5 --positions 3 --out line.book", saying="move 2", status=2)
    assert snapshot() == {}
