"""`outflank book show`, and the edits of a book."""

from pathlib import Path

import pytest

from harness import gtp, outflank, refused, write


def test_a_position_is_shown_as_in_the_engine_loop():
    shown = outflank("book show f5d6").lines
    assert [line.split()[2] for line in shown[:2]] == ["book", "book"]
    assert gtp("setboard f5d6", "book show", flags="")[1] == "= " + "\n".join(shown)
    assert {line.split()[0] for line in outflank("book show").lines} == {"c4", "d3", "e6", "f5"}


def test_an_operand_that_names_a_file_is_that_file():
    expected = outflank("book show f5f6").out + "\n" + outflank("book show f5f4").out
    write("f5d6", "f5f6\nf5f4\n")
    assert outflank("book show f5d6").out == expected


def test_a_named_book_is_shown_with_or_without_the_embedded_one():
    outflank("book import - --out mine.book", input="f5f4; mark=bad\n")
    assert outflank("book show f5 --book mine.book --standalone").lines == ["f4 4 book 0 f4"]
    assert len(outflank("book show f5 --book mine.book").lines) == 3
    assert outflank("book show f5d6 --book mine.book --standalone").lines == ["not in the book"]


@pytest.mark.parametrize("arguments, cause", [("f5f5", "move 2"), ("f5 --book absent", "absent")])
def test_what_cannot_be_shown_is_refused(arguments, cause):
    refused("book show", arguments, saying=cause)


def test_a_mark_reaches_the_start_and_leaves_nothing_for_a_whole_back_up_to_change():
    gtp("setboard f5f4", "book mark 5", flags="")
    assert outflank("book show").lines[0].split()[1] == "-4"
    book = Path("config/outflank/own.book")
    marked = book.read_bytes()
    assert gtp("book save", flags="") == ["="]
    assert book.read_bytes() == marked
