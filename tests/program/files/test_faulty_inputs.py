"""Files from other programs that an earlier release misread. They are in tests/data/faults."""
import csv
import re
from pathlib import Path

import pytest

from harness import append, copy_samples, gtp, moves_in, outflank, read, refused, write
from harness.matches import ggf_moves


@pytest.fixture(autouse=True)
def samples(own_folder):
    copy_samples("faults")


def test_a_row_of_a_table_is_one_game_even_if_it_would_go_on_with_the_row_before():
    result = refused("db import rows-join.csv", saying="game 2: line 3: move 1, c3")
    assert result.out == "2 added, 0 already there, 2 in all\n"
    assert outflank("db games").lines == ["f5d6", "f5f6e6f4"]
    write("one.csv", "".join(f"{row[2]}\n" for row in csv.reader(read("rows-join.csv").splitlines())))
    assert outflank("convert one.csv --to moves", status=1).lines == ["f5d6", "f5f6e6f4"]


def test_a_name_in_a_table_may_start_as_a_comment_does():
    assert outflank("db import hash-name.csv").out == "3 added, 0 already there, 3 in all\n"
    assert outflank("db games --player #teamA").out == "f5f6e6f4\n"
    assert outflank("db games --player %uwe").out == "f5f4e3f6\n"


def test_the_columns_of_wthors_csv_give_the_players_and_the_event_and_the_others_are_named():
    notes = outflank("db import wthor-columns.csv").err
    assert outflank("db games --player 'Ada Moss' --to pgn").lines.count('[Event "Harbour Cup"]') == 2
    for column in ("tournamentId", "blackPlayerId", "whitePlayerId", "blackTheoreticalScore"):
        assert f"the column '{column}' is not understood" in notes
    assert len(notes.splitlines()) == 4


def test_a_date_in_any_everyday_form_gives_its_year_and_a_serial_number_gets_a_note():
    append("dates.csv", "A,B,45050,f5f6e6f4\n")
    note = outflank("db import dates.csv").err
    assert note == "outflank: dates.csv: game 12: line 13: the date is not understood: '45050'\n"
    assert outflank("db show --years 2023-2023").lines[0] == "11 games"


def test_a_player_is_one_whatever_the_form_of_the_accents_and_spaces():
    outflank("db import same-player.csv")
    for name, games in {"Jos\u00e9 Pe\u00f1a": 3, "Jose\u0301 Pen\u0303a": 3, "高梨 悠介": 2}.items():
        assert len(outflank("db games --player", [name]).lines) == games


def test_othello_senseis_files_give_their_game_with_its_details_and_nothing_from_the_notes():
    moves = outflank("convert saved.sensei.txt notes.sensei.txt --to moves")
    ggf = outflank("convert saved.sensei.txt --to ggf")
    pgn = outflank("convert notes.sensei.txt --to pgn")
    assert moves.err == ggf.err == pgn.err == ""
    assert moves.lines == ["d3c5d6e7b5e3f4b6c7d7c4f5e6f6b7g5f3b8g7c2h6g4g3h3"] * 2
    assert ggf.out.startswith("(;GM[Othello]PC[Harbour Cup]DT[2023]PB[Ada Moss]PW[Bruno Keel]RE[+64.000]")
    assert "{try f5 on Sunday} 1. d3" in pgn.out


def test_a_ggf_tag_that_is_not_known_and_wthors_numbers_without_their_names_get_a_note():
    outflank("convert wthor-columns.csv -o w.wtb")
    Path("w.JOU").unlink()
    Path("w.TRN").unlink()
    result = outflank("convert - w.wtb --to moves", pipe="(;GM[Othello]ZZ[top]B[F5];)\n")
    assert len(result.lines) == 3
    for note in ("the tag ZZ is not understood: 'top'", "no .JOU file", "no .TRN file"):
        assert note in result.err


def test_an_sgf_may_give_its_result_as_chess_does():
    ggf = outflank("convert sgf-chess-result.sgf --to ggf").out
    assert "RE[+64.000" in ggf
    assert len([move for move in ggf_moves(ggf) if not move.startswith("PA")]) == 13


def test_a_note_that_has_the_word_moves_is_no_heading():
    move, score, *_ = outflank("solve id-cells-note.txt").out.split()
    assert move in ("a2", "c8", "f8")
    assert score == "40"


def test_a_repertoire_has_each_variation_as_a_line_and_no_line_that_is_turned_off():
    replies = gtp("setboard f5f6", "repertoire", flags="--repertoire variations.pgn")
    assert "The line is e6 f4 e3" in replies[1]
    result = outflank("--repertoire weighted-lines.csv --seed 1", pipe="setboard f5\ngenmove w\n" * 30)
    assert result.lines.count("= D6") == 30


def test_the_leaf_of_an_edax_book_is_hinted_and_played_when_it_is_the_best_move():
    outflank("book import book-leaf.dat --out b.book")
    position = "c4c5b6b5d6c7c6b7a6c3f5f4e3a4f6b4"
    [hint] = outflank("hint --depth 4 --book b.book --position", position).lines
    assert hint.startswith("e6 19 ")
    flags = "--depth 1 --book b.book --book-randomness low"
    assert gtp(f"setboard {position}", "genmove b", flags=flags)[1] == "= E6"


def test_edaxs_book_as_text_gives_its_positions_and_leaves():
    outflank("book import edax-book-text.txt --out b.book")
    boards = re.sub(",.*", "", read("edax-book-text.txt"))
    answers = outflank("hint --depth 2 --book b.book --json", pipe=boards).records
    best_moves = [answer["moves"][0] for answer in answers]
    assert [(best["move"], best["score"], best["depth"]) for best in best_moves] == [
        ("d3", 19, 21), ("e3", -18, 21)]


def test_a_game_that_egaroucid_saved_is_read_with_its_players():
    assert moves_in("egaroucid-game.json") == ["e6f6g6d6c3f3"]
    result = outflank("convert egaroucid-game.json --to ggf")
    assert "DT[2025-02-11]PB[Ada Moss]PW[Bruno Keel]RE[?]" in result.out
    assert result.err == ""


def test_squares_as_numbers_are_refused_with_the_reason():
    whole = read("square-numbers.txt")
    first_line, *rest = whole.splitlines(keepends=True)
    for text in (whole, first_line, re.sub(r"[\[\],]", "", whole), "".join(rest)):
        refused(
            "convert - --to moves", pipe=text,
            saying="squares written as numbers are not read, since programs number them differently")
