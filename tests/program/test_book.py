import re
import signal
import struct
from pathlib import Path

import pytest

from harness import DATA, file_size_limit, gtp, lines_with, outflank, read, refused, snapshot, start, write
from harness.othello import SQUARES, Position, position_after


@pytest.fixture
def small_book(own_folder):
    """The same three positions in small.book, and as Edax's small.dat."""
    entries = f"{Position()}; depth=9\nf5; depth=9 spare=f6 estimate=-2\nf5d6; depth=9 spare=c3 estimate=-1\n"
    outflank("book import - --standalone --out small.book", pipe=entries)
    outflank("book export small.book --standalone --to edax --out small.dat")


def test_an_imported_book_is_shown_and_played_and_depth_sets_it_against_the_search(small_book):
    egaroucid = outflank("book export small.book --standalone --to egaroucid").raw
    imported = outflank("book import - --out piped.book", pipe=egaroucid)
    assert "piped.book: 3 positions" in imported.lines
    assert "usual depth is 9" in imported.err
    page = gtp("setboard f5", "book show", flags="--book piped.book")[1]
    assert page == "= d6 1 book 9 d6 c3\nf6 -2 estimate 9 f6"
    assert outflank("hint --position f5 --depth 10 --book piped.book").out.split()[2] == "estimate"
    outflank("book import small.dat --depth 60")
    assert outflank("hint --position f5 --depth 10").out == "d6 1 book 60 d6 c3\n"


def test_the_operand_of_export_is_always_the_source_in_any_format(small_book):
    before = snapshot()
    assert outflank("book export small.book --standalone --to edax").raw == before["small.dat"]
    again = outflank("book export small.dat --standalone --to edax").raw
    refused(
        "book export new.dat --to edax",
        saying="new.dat: there is no such book to export; --out names the output")
    refused("book export --to zebra", status=2, saying="'zebra' is not edax, egaroucid or text")
    assert snapshot() == before
    write("again.dat", again)
    assert len(lines_with(outflank("book export again.dat").out, "depth=9")) == 3


@pytest.mark.heavy
def test_a_user_with_no_book_of_their_own_exports_the_embedded_one():
    _, *entries = outflank("book export embedded").lines
    egaroucid = outflank("book export --to egaroucid").raw
    imported = outflank("book import - --standalone --out b", pipe=egaroucid)
    assert imported.out == f"b: {len(entries)} positions\n"


def test_an_import_with_a_damaged_file_among_its_files_changes_nothing(small_book):
    write("cut.dat", Path("small.dat").read_bytes()[:100])
    before = snapshot()
    refused(
        "book import small.dat cut.dat --out small.book", saying="cut.dat: the book is damaged at offset 100")
    assert snapshot() == before


def edax_records(book):
    """Each record of an Edax book: its bitboards, three scores, and a score and a square for each link and
    then for the leaf."""
    [count] = struct.unpack_from("<I", book, 38)
    offset = 42
    for _ in range(count):
        player, opponent, value, lower, upper, links = struct.unpack_from("<QQ16x3hBx", book, offset)
        start, offset = offset + 40, offset + 40 + 2 * (links + 1)
        yield (player, opponent), (lower, value, upper), list(struct.iter_unpack("bB", book[start:offset]))
    assert offset == len(book)


@pytest.mark.parametrize("step, file, flags", [
    ("import", "edax-nomove-mark.txt", ""), ("add", "edax-nomove-game.txt", "--depth 6"),
])
def test_every_record_of_an_edax_export_has_a_real_leaf_if_some_move_has_no_link(step, file, flags):
    outflank("book", step, DATA / "faults" / file, flags, "--out b.book")
    records = list(edax_records(outflank("book export b.book --to edax --standalone").raw))
    values = {key: value for key, (_, value, _), _ in records}
    assert len(values) == len(records) > 0
    for key, (lower, value, upper), (*links, (leaf_score, leaf)) in records:
        position = Position.from_bitboards(*key)
        assert position.key() == key
        assert lower <= value <= upper
        scores = {[*SQUARES, "pass"][square]: score for score, square in links}
        for move, score in scores.items():
            assert values[position.after(move).key()] == -score
        assert links or leaf_score != -127
        unlinked = set(position.moves()) - set(scores)
        assert not unlinked or SQUARES[leaf] in unlinked


def test_the_users_marks_change_the_play_and_are_there_next_time_once_they_are_saved():
    gtp("setboard f5f4", "book mark 5", "setboard f5d6", "book remove", "book save", flags="")
    _, page, move, _, refusal = gtp(
        "setboard d3", "book show", "genmove w", "set book off", "book show", flags="--depth 12")
    assert page.startswith("= e3 4 book") and "\nc5 " not in page
    assert move == "= E3"
    assert refusal.startswith("? the book is off")
    assert "mark=removed" in outflank("book export").out


def test_nboard_gets_book_lines_and_two_engines_that_learn_at_once_lose_neithers_games():
    with start("--depth 16") as first, start("--depth 16") as second:
        for engine, move in ((first, "D6"), (second, "F6")):
            engine.send("nboard 2", *[f"set game (;B[F5]W[{move}];)", "learn"] * 3)
        assert first.finish().lines.count("learned") == second.finish().lines.count("learned") == 3
    hints = outflank("--depth 16", pipe="nboard 2\nmove F5\nhint 2\n").out
    for move in ("D6", "F6"):
        assert re.search(rf"book {move}\S* \S+ 3 31\n", hints)


def test_learn_searches_as_deep_as_the_games_that_will_use_the_book():
    def kind_of_f3(depth):
        answer = outflank("hint --moves all --json --depth", depth, "--position", [board]).json
        return {rated["move"]: rated["kind"] for rated in answer["moves"]}["f3"]

    # The embedded book, which is deeper, does not have this position.
    board = "---------------O--X---O----XOOX----OXXX---O--------------------- X"
    outflank(pipe=f"nboard 2\nset depth 18\nset game (;BO[8 {board}]B[F3];)\nlearn\n")
    assert (kind_of_f3(18), kind_of_f3(19)) == ("book", "estimate")


def test_a_save_that_is_killed_half_way_leaves_the_old_book_whole():
    outflank("book import - --out b", pipe="f5; mark=even\n")
    before = Path("b").read_bytes()
    write("more", "\n".join(outflank("book export embedded").lines[:200]) + "\n")
    outflank("book import more --out b", preexec_fn=file_size_limit(1), status=-signal.SIGXFSZ)
    assert Path("b").read_bytes() == before
    assert "b: 199 positions" in outflank("book import more --out b").out


def test_book_merge_adds_up_the_games_and_keeps_the_deeper_search_and_the_later_mark():
    outflank("book import - --standalone --out a", pipe="f5; depth=9 games=2 mark=good\n")
    outflank("book import - --standalone --out b", pipe="d3; depth=4 games=3 mark=bad\nf5d6; depth=5\n")
    assert "c: 2 positions" in outflank("book merge a b --standalone --out c").out
    assert " depth=9 games=5 mark=bad\n" in outflank("book export c").out


def test_book_add_gives_the_same_book_at_once_as_game_by_game_and_a_missing_file_costs_no_earlier_game():
    games = ["f5d6c3d3c4\n", "f5d6c4d3c3b3\n", "d3c5f6\n"]
    for game in games:
        outflank("book add - --depth 2 --standalone --out single", pipe=game)
    write("games", "".join(games))
    refused("book add games absent --depth 2 --standalone --out whole", saying="absent")
    assert Path("single").read_bytes() == Path("whole").read_bytes()


def test_book_openings_lists_different_even_openings_of_the_length_asked_for():
    outflank("book openings --count 12 --plies 4 --depth 3 --margin 1.5 --out list")
    openings = read("list").splitlines()
    assert [len(opening) for opening in openings] == [8] * 12
    assert len({position_after(opening).key() for opening in openings}) == 12
    scores = [float(line.split()[1]) for line in outflank("hint list --depth 3 --book off").lines]
    assert len(scores) == 12 and max(map(abs, scores)) <= 1.5
