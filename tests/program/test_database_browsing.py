"""Listing the database's players, games and imports, drawing its trees, and removing games."""
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness import DATA, SHARED, file_size_limit, outflank, read, refused, write
from harness.matches import match

CLUB = """\
black,white,event,date,result,moves
Ann,Ben,Cup,2019,36-28,f5d6c3d3c4f4
Cy,Ben,World Cup,2021,40-24,c4e3f6e6f5c5
Ben,Ann,Paris Open,2022,32-32,f5f6e6f4
Ann,Ben,Paris Open,2022,W+R,f5f4e3
Dee,Cy,,,,f5d6c4d3c3f4
"""


@pytest.fixture
def club():
    write("club.csv", CLUB)
    outflank("db import club.csv")


def numbers(flags):
    return [int(line.split()[0]) for line in outflank("db games --to list", flags).lines]


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump())


def test_players_are_listed_with_their_games_years_and_score(club):
    assert outflank("db players").lines == [
        "player  games  years      wins  draws  losses  score",
        "Ben         4  2019-2022     1      1       2    38%",
        "Ann         3  2019-2022     1      1       1    50%",
        "Cy          2  2021          1      0       0   100%",
        "Dee         1  -             0      0       0      -"]
    assert outflank("db players AN --years 2022 --json").json == {
        "player": "Ann", "games": 2, "wins": 0, "draws": 1, "losses": 1, "years": [2022, 2022]}
    for words in ("%", "???", "an be"):
        assert outflank("db players", words).err == "outflank: no player fits\n"


def test_the_list_has_a_line_for_each_game_and_a_game_is_picked_by_its_number(club):
    listed = outflank("db games --to list").out
    assert listed.splitlines() == [
        "1  2019  Cup         Ann - Ben  36-28  Tiger",
        "2  2021  World Cup   Cy - Ben   40-24  Tiger",
        "3  2022  Paris Open  Ben - Ann  32-32  Diagonal Opening",
        "4  2022  Paris Open  Ann - Ben    W+R  Parallel Opening",
        "5  ?     ?           Dee - Cy       -  Tiger"]
    assert outflank("db games --game 4 --game 2").lines == ["c4e3f6e6f5c5", "f5f4e3"]
    refused("db games --game 6", saying="no game 6")
    refused("db games --game x", status=2, saying="--game")
    for _ in range(2):
        outflank("db games --to list -o list.txt")
    assert read("list.txt") == listed
    refused("db games --to list -o club.csv", saying="--force")
    assert read("club.csv") == CLUB


def test_wide_characters_keep_the_columns_straight():
    outflank("db import -", input="black,white,moves\n高梨悠介,Zoë,f5\n")
    assert [line[:line.index("1")] for line in outflank("db players").lines[1:]] == [
        "Zoë           ", "高梨悠介      "]


def test_games_are_chosen_by_event_and_by_opponent(club):
    assert numbers("--event cup") == [1]
    assert numbers("--event 'open par'") == [3, 4]
    assert numbers("--player Ben --against Ann") == numbers("--against Ann") == [1, 3, 4]
    assert numbers("--player Ben --as white --against Ann") == [1, 4]
    assert numbers("--player Ben --against Ann --event Paris f5f4") == [4]
    assert numbers("--player Ben --against Ben") == []
    assert outflank("db show f5 --event Paris --json").json["moves"] == [
        {"move": "f4", "games": 1, "wins": 1, "draws": 0, "losses": 0},
        {"move": "f6", "games": 1, "wins": 0, "draws": 1, "losses": 0}]
    for event in ("Rome", "''", "%"):
        refused("db games --event", event, saying="no event")
    refused("db games --against Eve", saying="no player 'Eve'")


def test_a_tree_shows_each_branch_a_transposition_and_where_the_player_scores_badly(club):
    outflank("db import -", input="black,white,result,moves\nDee,Ben,20-44,f5d6c4d3c3\n")
    assert outflank("db tree --player ben --as white --no-values --moves 6").lines == [
        "Ben as White: 4 games, with a score of 50% for Ben",
        "move       by     games  score",
        "1. f5      black      4    50%",
        "+ 2. d6    white      3    33%  Perpendicular Opening",
        "| + 3. c3  black      2     0%",
        "| | 4. d3  white      2     0%",
        "| | 5. c4  black      2     0%  Tiger",
        "| | 6. f4  white      2     0%",
        "| + 3. c4  black      1   100%",
        "|   4. d3  white      1   100%",
        "|   5. c3  black      1   100%  Tiger, as after f5d6c3d3c4",
        "+ 2. f4    white      1   100%  Parallel Opening",
        "  3. e3    black      1   100%",
        "",
        "Where Ben scores badly:",
        "  f5d6c3  0%  in 2 games"]
    black, white = outflank("db tree f5 --player Ben --no-values --min-games 3 --json").records
    assert (black["colour"], black["games"], black["branches"]) == ("black", 1, [])
    assert [branch["line"] for branch in white["branches"]] == ["f5d6"]
    everyones = outflank("db tree f5 --no-values --moves 1 --json").json["branches"][0]
    assert (everyones["move"], everyones["games"], everyones["wins"], everyones["losses"]) == ("d6", 4, 2, 1)
    refused("db tree --no-values --depth 2", status=2, saying="--depth does nothing")


def test_a_trees_values_are_the_engines_and_for_the_player(club):
    tree = "db tree --player Ben --as white --moves 2 --depth 4 --hash 1"
    f5, d6, f4 = outflank(tree, "--json").json["branches"]
    hints = outflank("hint f5 --moves all --depth 4 --book off --json").json["moves"]
    scores = {hint["move"]: hint["score"] for hint in hints}
    assert (d6["value"], f4["value"], f4["best"]) == (scores["d6"], scores["f4"], hints[0]["move"])
    assert f4["lost"] == pytest.approx(hints[0]["score"] - scores["f4"], abs=0.011)
    assert f5["value"] == -outflank("hint start --depth 4 --book off --json").json["moves"][0]["score"]
    assert (f5["lost"], f5["best"]) == (0, "f5")
    heading, finding = outflank(tree).lines[-2:]
    assert heading == "Where Ben leaves the best line:"
    assert finding.startswith("  f5f4  100%  in 1 game  loses ")


def test_a_removal_says_what_it_would_take_and_needs_force(club):
    before = Path("data/outflank/games.db").read_bytes()
    games = ["3  2022  Paris Open  Ben - Ann  32-32  Diagonal Opening",
             "4  2022  Paris Open  Ann - Ben    W+R  Parallel Opening"]
    preview = refused("db remove --event Paris", saying="without --force")
    assert preview.lines == games + ["This would remove 2 games, leaving 3."]
    refused("db remove --force", status=2, saying="which games")
    refused("db remove --force --years 1990", saying="no game fits")
    refused("db remove --force --import 2", saying="no import 2")
    refused("db remove --force --game 1 --game 9", saying="no game 9")
    refused("db remove --force --game 1 --database missing", saying="no game database")
    assert Path("data/outflank/games.db").read_bytes() == before and not os.path.exists("missing")
    assert outflank("db remove --event Paris --force").lines == games + ["Removed 2 games, leaving 3."]
    assert numbers("") == [1, 2, 5]
    outflank("db remove --import 1 --force")
    assert "has no games" in outflank("db show").err


def test_an_import_is_listed_and_taken_back_with_the_details_that_it_added(club):
    def views():
        return [outflank("db", view).out for view in ("players", "games --to pgn", "show f5", "imports")]

    before = views()
    write("wrong.csv", "black,white,date,result,moves\nDee,Cy,1999,10-54,f5d6c4d3c3f4\nEve,Cy,1999,,f5f6\n")
    outflank("db import wrong.csv -", input="f5f4e3\n")
    imports = outflank("db imports --json").records
    assert [(each["import"], each["games"], each["unique"], each["files"]) for each in imports] == [
        (1, 5, 3, ["club.csv"]), (2, 3, 1, ["wrong.csv", "stdin"])]
    assert numbers("--import 2") == [4, 5, 6]
    assert outflank("db remove --import 2 --force").lines[1:] == [
        "Removed 1 game, leaving 5.",
        "Kept 2 games that another import has too.",
        "1 of those lost the details that only this import gave."]
    assert views() == before


@pytest.mark.shared
@pytest.mark.slow
def test_taking_back_either_file_of_wthors_games_leaves_what_the_other_alone_gives():
    def views(database):
        steps = ("players", "games --to pgn", "tree --no-values --years 1985")
        return [sorted(outflank("db", step, "--database", database).lines) for step in steps]

    files = [Path(shutil.copy(SHARED / "games/WTH_1985.wtb", "bare.wtb")), SHARED / "games/WTH_1985.pgn"]
    for number, file in enumerate(files, 1):
        outflank("db import", file, "--database both")
        outflank("db import", file, f"--database only{number}")
    for removed, left in ((1, 2), (2, 1)):
        shutil.copy("both", "d")
        outflank("db remove --database d --force --import", removed)
        assert views("d") == views(f"only{left}")


def test_a_removal_that_is_killed_at_any_point_leaves_all_the_games_or_removes_them_all():
    match("--player random --player random --games 30 --seed 1 --out m.ggf")
    outflank("db import - --database whole", input=CLUB)
    outflank("db import m.ggf --database whole")
    shutil.copy("whole", "done")
    outflank("db remove --import 2 --force --database done")
    states = [dump("whole"), dump("done")]
    seen = set()
    # The limit kills the process as it writes its log, at ever later points, until one lets it finish.
    for limit in range(40, 2000, 100):
        shutil.copy("whole", f"d{limit}")
        removal = outflank(f"db remove --import 2 --force --database d{limit}",
                           preexec_fn=file_size_limit(limit), status=None)
        seen.add((removal.status, states.index(dump(f"d{limit}"))))
        if removal.status == 0:
            break
    assert {(-signal.SIGXFSZ, 0), (0, 1)} <= seen


@pytest.mark.parametrize("version", [1, 2])
def test_a_database_of_an_older_version_is_browsed_and_its_games_can_be_removed(version):
    shutil.copy(DATA / f"formats/games-{version}.db", "old")
    assert "from before imports were recorded" in outflank("db imports --database old").out
    assert outflank("db players Ann --json --database old").json["games"] == 8
    outflank("db remove --game 2 --force --database old")
    assert numbers("--database old") == [1, 3, 4, 5, 6, 7, 8]


def test_the_sample_of_version_3_has_an_import_to_take_back_and_a_drill_that_no_removal_touches():
    shutil.copy(DATA / "formats/games-3.db", "d")
    assert numbers("--event Cup --database d") == [1]
    outflank("db remove --import 2 --force --database d")
    refused("db games --event Cup --database d", saying="no event")
    assert outflank("db remove --import 1 --force --database d").lines[-1] == "Removed 8 games, leaving 0."
    _, drill = outflank("drill --status --database d").lines
    assert sum(map(int, drill.split()[:2])) == 1


def test_a_game_of_a_match_is_listed_without_the_record_of_its_job():
    outflank("match random max-diff --games 2 --out match.ggf")
    outflank("db import match.ggf")
    lines = outflank("db games --to list").lines
    assert len(lines) == 2 and all("  Outflank match  " in line and len(line) < 100 for line in lines)
