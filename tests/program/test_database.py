import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness import SHARED, file_size_limit, gtp, lines_with, outflank, read, refused, start, write
from harness.matches import match

THREE_GAMES = """\
black,white,date,moves
Ann,Ben,2019,f5d6c3d3c4f4
Ben,Ann,2021,c4e3f6e6f5g6
Ann,Cy,2022,f5f6e6
"""
HEADING = "move   games    wins   draws  losses  score"


def view_as_json(flags):
    view = outflank("db show --json", flags).json
    del view["board"]
    return view


def test_db_imports_what_is_good_reports_what_is_bad_and_shows_moves_as_the_asker_sees_them():
    write("games.csv", THREE_GAMES + "Dee,Cy,2022,f5f5\n")
    imported = refused("db import games.csv", saying="games.csv: game 4")
    assert imported.out == "3 added, 0 already there, 3 in all\n"
    assert refused("db import games.csv missing", saying="missing").out == ""
    assert os.listdir("data/outflank") == ["games.db"]
    assert view_as_json("--position c4e3f6e6f5") == {"games": 2, "moves": [
        {"move": "c5", "games": 1, "wins": 0, "draws": 0, "losses": 0},
        {"move": "g6", "games": 1, "wins": 0, "draws": 0, "losses": 0}]}
    assert outflank("db show --position f5 --player ann --as black --years 2020-").lines == [
        "1 game",
        "Moves by Ann's opponents as White, with results for Ann:",
        HEADING,
        "f6         1       0       0       0      -"]


def test_db_keeps_wthors_names_and_writes_games_in_any_format_but_never_over_itself():
    outflank("convert - -o games.wtb", input=THREE_GAMES)
    assert outflank("db import games.wtb --database d").err == ""
    pgn = outflank("db games --database d --position Tiger --player Ben --to pgn").out
    assert sorted(lines_with(pgn, "[Black ")) == ['[Black "Ann"]', '[Black "Ben"]']
    assert outflank("db games --database d --player Cy").out == "f5f6e6\n"
    for command in ("db games -o d", "db import d"):
        result = outflank(command, "--database d", status=1)
        assert (result.out, result.err.count("\n")) == ("", 1)
    refused("db show --database d --player Nobody", saying="no player 'Nobody'")


def test_the_view_with_the_engines_values_is_the_same_in_db_gtp_and_play():
    def rows(text):
        return [line for line in text.splitlines() if line.startswith(("d6", "f6"))]

    outflank("db import -", input=THREE_GAMES)
    show = "db show --player Ann --as black --values"
    d6, f6 = rows(outflank(show, "--position f5 --depth 2 --book off").out)
    assert rows(gtp("play b f5", show)[1]) == [d6, f6]
    screen = outflank("play --human none --white.depth 2 --book off", pipe=f"f5\n{show}\n").out
    assert rows(screen) == [d6, f6]
    hints = outflank("hint --position f5 --moves all --depth 2 --book off").lines
    [(score, kind)] = [line.split()[1:3] for line in hints if line.startswith("d6")]
    assert d6.startswith("d6         1") and d6.endswith(f"{score} {kind}")


def test_a_players_moves_and_their_opponents_are_apart_and_every_result_is_the_players():
    games = "black,white,result,moves\nAda Moss,Ben,0-1,f5d6\nBen,Ada Moss,0-1,f5f6\nCy,Ada Moss,0-1,f5f4\n"
    outflank("db import -", input=games)
    assert outflank("db show --player moss").lines == [
        "3 games",
        "Moves by Ada Moss as Black, with results for Ada Moss:",
        HEADING,
        "f5         1       0       0       1     0%",
        "Moves by Ada Moss's opponents as Black, with results for Ada Moss:",
        HEADING,
        "f5         2       2       0       0   100%"]
    assert view_as_json("--player moss --as white") == {
        "games": 2,
        "moves": [{"move": "f5", "games": 2, "wins": 2, "draws": 0, "losses": 0, "by": "opponent"}],
        "player": "Ada Moss",
        "results_for": "Ada Moss"}


def test_an_import_whose_output_is_closed_still_imports_and_no_text_is_added_to_the_database():
    write("games.txt", "f5f5\n" * 3000 + "f5d6\n")
    with start("db import games.txt --database d") as importer:
        importer.read()
        importer.stdout.close()
        importer.wait()
    before = Path("d").read_bytes()
    for step in ("positions --empties 59", "show", "games", "import games.txt"):
        with open("d", "a") as database:
            outflank("db", step, "--database d", stdout=database, status=1)
    assert Path("d").read_bytes() == before
    assert outflank("db games --database d").out == "f5d6\n"


@pytest.mark.shared
def test_wthors_games_are_stored_once_from_either_file_and_a_later_import_brings_the_names():
    def games_of_one_player(database):
        return sorted(outflank("db games --player 'Genthon Philippe' --database", database).lines)

    wtb, pgn = SHARED / "games/WTH_1985.wtb", SHARED / "games/WTH_1985.pgn"
    assert outflank("db import", wtb, pgn, "--database a").out.endswith(", 954 in all\n")
    shutil.copy(wtb, "bare.wtb")
    outflank("db import bare.wtb --database b")
    assert outflank("db import", pgn, "--database b").out.endswith(", 954 in all\n")
    assert games_of_one_player("a") == games_of_one_player("b") != []


def test_db_games_replaces_a_file_with_other_games_only_by_force_and_fails_if_it_writes_no_file():
    outflank("db import -", input=THREE_GAMES)
    write("kept.txt", "f5f4e3\n")
    outflank("db games --player Cy -o kept.txt", status=1)
    outflank("db games --years 1990 -o kept.txt --force", status=1)
    assert read("kept.txt") == "f5f4e3\n"
    outflank("db games --player Cy -o kept.txt --force")
    assert read("kept.txt") == "f5f6e6\n"


def test_the_database_is_with_the_users_data_but_one_beside_the_settings_is_still_used():
    outflank("db import -", pipe="f5d6\n")
    assert os.listdir("data/outflank") == ["games.db"]
    os.makedirs("config/outflank")
    shutil.move("data/outflank/games.db", "config/outflank")
    assert outflank("db import -", pipe="f5f6\n").out == "1 added, 0 already there, 2 in all\n"
    assert os.listdir("data/outflank") == []


def test_db_positions_gives_boards_for_solve_within_a_range_of_scores():
    def solutions(flags):
        positions = outflank("db positions --empties 8", flags).out
        return [(line.split()[0], int(line.split()[1])) for line in outflank("solve", pipe=positions).lines]

    match("--player sirius,depth=1 --player vega --games 12 --openings random:8 --seed 1 --out m.ggf")
    outflank("db import m.ggf")
    within = [(move, score) for move, score in solutions("") if abs(score) <= 20]
    assert 0 < len(within) < 12
    assert solutions("--scores -20..20") == within
    assert len(outflank("db positions --empties 8 --count 5").lines) == 5


def test_an_import_that_dies_in_mid_write_leaves_the_database_as_it_was_and_can_be_run_again():
    imported = outflank("db import - --database d", input=THREE_GAMES)
    assert imported.out == "3 added, 0 already there, 3 in all\n"
    match("--player random --player random --games 200 --seed 1 --out m.ggf")
    # The limit kills the process, or fails its write, once the commit is under way.
    assert outflank("db import m.ggf --database d", preexec_fn=file_size_limit(200), status=None).status != 0
    assert outflank("db show --database d").lines[0] == "3 games"
    assert outflank("db import m.ggf --database d").out == "200 added, 0 already there, 203 in all\n"


def test_an_imitator_opens_by_the_frequencies_of_the_database_or_as_one_player_does():
    def replies_to_f5(imitated):
        flags = f"--seed 1 --depth 1 --hash 1 --imitate {imitated}"
        return gtp(*["setboard f5", "genmove w"] * 200, flags=flags)[1::2]

    by_ben = "".join(f"Cy,Ben,{year},c4e3\n" for year in (2020, 2021, 2022))
    outflank("db import -", input=f"black,white,date,moves\nAnn,Cy,2020,f5f4\n{by_ben}")
    replies = replies_to_f5("all")
    assert set(replies) == {"= F4", "= D6"}
    assert 30 < replies.count("= F4") < 70
    assert replies_to_f5("cy") == ["= F4"] * 200
    [refusal] = gtp("genmove b", flags="--imitate all --database missing")
    assert refusal.startswith("? ") and "no game database" in refusal


def test_a_locked_database_does_not_hold_up_a_move_that_imitates_it():
    outflank("db import - --database d", input='[Black "Ann"]\n\nf5f4\n')
    with closing(sqlite3.connect("d")) as locker:
        locker.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        # Waiting for the lock would take a minute.
        result = outflank("--database d --imitate Ann --move-time 0.1", input="genmove b\n", timeout=30)
    assert result.out.startswith("= ")
