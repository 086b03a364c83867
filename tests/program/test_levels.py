"""How the low levels err, and how `adaptive` follows its opponent. scripts/ladder.py measures both."""

import statistics

import pytest

from harness import EXAMPLE_MOVES, gtp, outflank

CORNERS = {"a1", "h1", "a8", "h8"}


def play(first, second, games, *more):
    return outflank(f"match {first} {second} --games {games} --seed 1 --hash 1 --json", *more).json


def test_level_0_is_about_as_strong_as_taking_the_most_discs():
    assert 0.35 < play("level=0", "max-diff", 100)["score"] < 0.65


@pytest.mark.slow
@pytest.mark.parametrize("level", range(1, 8))
def test_a_level_usually_beats_the_one_below_but_not_always(level):
    assert 0.6 < play(f"level={level}", f"level={level - 1}", 40)["score"] < 0.97


@pytest.mark.parametrize("level", [0, 4, 6])
def test_a_low_level_miscounts_the_end_but_takes_its_corners(level):
    play(f"level={level}", f"level={level}", 10, "--out", "games.ggf")
    games = outflank("analyze games.ggf --json --threads 1 --hash 1 --depth 1 --exact-empties 8").records
    moves = [move for game in games for move in game["moves"] if move["move"] != "pass"]
    assert statistics.fmean(move["lost"] for move in moves if move["board"].count("-") <= 8) > 0.43
    taken = [move["move"] in CORNERS for move in moves if move["best"]["move"] in CORNERS]
    assert statistics.fmean(taken) > 0.65


def test_a_level_adds_no_errors_to_a_hint():
    position = EXAMPLE_MOVES[:60]
    rated = outflank(f"hint {position} --moves all --depth 1 --book off --json").json["moves"]
    for seed in (1, 2):
        assert outflank(f"hint {position} --moves all --level 0 --seed {seed} --json").json["moves"] == rated


def test_a_level_takes_the_place_of_adaptive():
    replies = gtp("level 0", "get level", "set strategy adaptive", "get level", "level 2", "get strategy",
                  flags="")
    assert replies[1::2] == ["= 0", "= none", "= master"]


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["vega", "level=7"])
def test_adaptive_keeps_the_game_close_against_weak_and_strong_players(opponent):
    result = play("adaptive", opponent, 12)
    assert result["wins"] >= 2 and result["losses"] >= 2
    assert abs(result["discs"]) < 10
