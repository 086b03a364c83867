import subprocess

import pytest

from harness import EXAMPLE_MOVES, has_contents, moves_in, read, start, wait_until, write
from harness.matches import match
from harness.othello import SQUARES, split_moves

# Neither of these players ever varies.
FIXED = "--player ab-diff --player ab-weighted-diff"


def test_a_round_robin_and_merged_matches_end_in_one_rating_list_which_json_has_only_if_it_is_asked_for():
    match("--games 20 --seed 1 --player vega --player capella --out 1")
    match("--games 20 --seed 1 --player random --player capella --out 2")
    heading, first, second, _ = match("--merge 1 2").lines[-4:]
    assert "Elo    95% interval   games  score" in heading
    assert first.startswith("   vega ")
    assert "capella" in second and "  40  " in second
    assert heading in match("--games 20 --seed 1 --player vega --player capella --player random").out

    assert len(match("--merge 1 2 --json").records) == 2
    _, _, last = match("--merge 1 2 --json --ratings").records
    assert last["ratings"][0]["player"] == "vega" and "elo" in last["ratings"][0]


def test_a_match_takes_the_balanced_openings_by_default_and_the_start_position_with_none():
    usual = match(FIXED, "--json").json
    assert usual["repeats"] == 0
    assert usual["elo_ci"][1] < 0
    assert usual["elo"] == match(FIXED, "--openings balanced --json").json["elo"]
    match(FIXED, "--openings none --out m")
    assert len(set(moves_in("m"))) == 2


def test_a_repeated_game_is_no_evidence_for_the_interval_the_sprt_or_the_ratings():
    job = f"{FIXED} --openings none"
    report = match(job, "--json").json
    assert (report["games"], report["repeats"], report["elo_ci"]) == (100, 98, [None, None])
    assert "repeated games: 98; the Elo counts only the other 2," in match(job).out

    rating = match(job, "--json --ratings").records[-1]["ratings"][0]
    assert (rating["games"], rating["elo_ci"][0]) == (2, None)

    test = match(job, "--sprt --json").json
    assert (test["sprt"]["accepted"], test["sprt"]["llr"]) == ("none", 0)
    assert test["games"] < 1000


def test_games_repeat_when_the_list_comes_round_and_across_merged_matches_in_either_order_of_players():
    once = match(FIXED, "--games 100 --json").json
    for seed in (1, 2):
        match(FIXED, f"--games 100 --seed {seed} --out {seed}")
    match("--player ab-weighted-diff --player ab-diff --games 100 --out 3")
    merged = match("--merge 1 2 3 --json").json
    assert (merged["games"], merged["repeats"]) == (300, 200)
    assert abs(merged["elo_ci"][0 if merged["players"] == once["players"] else 1]) == abs(once["elo_ci"][0])

    quick = "--player max-diff --player max-weighted-diff --json"
    twice = match(quick, "--games 12000").json
    assert twice["repeats"] >= 6000
    assert twice["elo_ci"] == match(quick, "--games 6000").json["elo_ci"]


def mirrored(transcript):
    squares = [SQUARES.index(move) for move in split_moves(transcript.lower())]
    return "".join(SQUARES[8 * (square % 8) + square // 8] for square in squares)


@pytest.mark.parametrize("openings", [
    # This leaves one forced move, so that the players cannot break a tie differently in its mirror.
    [EXAMPLE_MOVES[:-2], mirrored(EXAMPLE_MOVES[:-2])],
    ["d3c3c4", "c4c3d3"],
])
def test_a_game_that_is_mirrored_or_reached_by_other_moves_is_a_repeat(openings):
    write("list", "\n".join(openings) + "\n")
    assert match(FIXED, "--openings list --games 4 --json").json["repeats"] == 2


def test_the_running_score_has_the_interval_and_the_state_of_the_sprt_as_the_report_does():
    result = match("--player vega --player capella --games 20 --seed 1 --sprt --progress 10")
    half_way, end = result.err.splitlines()
    assert "; 10 games, 50%" in half_way
    assert end.startswith("vega +19 =1 -0, Elo +636 (+301, +inf), LLR 2.20 (-2.94, 2.94); 20 games")
    assert "Elo +636.4, 95% interval +301.1 to +inf" in result.out
    assert "LLR 2.20 in (-2.94, 2.94)" in result.out


def test_a_match_that_runs_into_a_file_gives_its_score_unasked_unless_it_is_told_not_to():
    job = "match --player command=slow_moves.sh --player random --player vega --games 1000000"
    with (
        open("quiet", "w") as quiet, start(job, "--progress 0", stdout=subprocess.DEVNULL, stderr=quiet),
        open("log", "w") as log, start(job, stdout=subprocess.DEVNULL, stderr=log),
    ):
        wait_until(lambda: has_contents("log") and "\n" in read("log"))
    score = read("log").splitlines()[0]
    assert " against " in score and ", Elo " in score and score.endswith(" left")
    assert " left" not in read("quiet")
