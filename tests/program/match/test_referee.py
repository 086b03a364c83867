import re
import signal

import pytest

from harness import GRHINO, has_contents, is_running, read, refused, start, wait_until, write
from harness.matches import ggf_moves, keep_games, match
from harness.othello import Position


def report(*arguments):
    """The pairings of a JSON report, without the times, which vary."""
    pairings = match(*arguments, "--json").records
    for pairing in pairings:
        del pairing["cpu_seconds"]
    return pairings


def test_a_match_comes_out_the_same_at_any_concurrency_resumed_and_summed_over_shards():
    job = (
        "--player master,nodes=300 --player sirius --player random --games 9 --seed 5 --openings random:4 "
        "--solve-empties 8")
    expected = report(job)
    assert len(expected) == 3
    assert expected[0]["games"] == 9
    assert report(job, "--concurrency 4") == expected

    for shard in (1, 2, 3):
        match(job, f"--shard {shard}/3 --out {shard}.ggf")
    assert report("--merge 3.ggf 1.ggf 2.ggf") == expected

    match(job, "--out all")
    games = read("all").splitlines(keepends=True)
    write("torn", "".join(games[:7]) + games[7][:90])
    match(job, "--out torn --resume")
    assert read("torn").count("\n") == 27
    assert report("--merge torn") == expected


def test_a_match_file_is_never_overwritten_mixed_with_another_match_or_merged_wrongly():
    job = "--player vega --player capella --games 4 --out m"
    match(job)
    refused("match", job, saying="--resume")
    refused("match --player vega --player sirius --out m --resume", saying="other players")
    refused("match --merge m m", saying="twice")
    keep_games("m", 3)
    refused("match --merge m", saying="1 games are missing")


def test_each_opening_is_played_with_both_colours_and_the_file_has_the_games_with_their_scores_and_times():
    write("openings", "f5d6\nd3c3\n")
    players = "--player master,depth=1,name=A --player vega,name=B"
    result = match(players, "--games 4 --openings openings --out m")
    assert "A against B: 4 games" in result.out
    games = read("m").splitlines()
    for game, first_move, black in zip(games, ["F5", "F5", "D3", "D3"], "ABAB", strict=True):
        assert ggf_moves(game)[0] == first_move
        assert f"PB[{black}]" in game
        position = Position()
        for move in ggf_moves(game):
            position = position.after(move[:2])
        assert float(re.search(r"RE\[([^]]*)", game)[1]) == Position(position.cells, "X").final_score()
    assert re.fullmatch(r"[A-H][1-8]/-?[\d.]+/[\d.]+", ggf_moves(games[0])[2])


def test_a_gauntlet_has_fewer_pairings_and_an_sprt_stops():
    four = "--player vega --player random --player capella --player max-diff"
    assert len(report(four, "--gauntlet --games 2")) == 3
    job = "--player vega --player capella --sprt 0,50 --seed 1"
    assert report(job)[0]["sprt"]["accepted"] == "H1"
    assert report(job, "--concurrency 3") == report(job)


@pytest.mark.parametrize("fault, reason, flags", [
    ("crash", "crash", ""),
    ("hang", "hang", "--timeout 2"),
    ("flood", "flood", ""),
    ("endless-line", "flood", ""),
    ("illegal", "illegal-move", ""),
    ("garbage", "illegal-move", ""),
    ("slow", "time", "--clock 1"),
    ("refuse", "protocol", ""),
    ("resign", "resignation", ""),
])
def test_each_fault_loses_its_game_with_its_own_reason_and_the_engine_is_restarted(fault, reason, flags):
    [pairing] = report(f"--player 'command=mock_engine {fault} once' --player random --games 2", flags)
    assert pairing["games"] == 2
    assert pairing["faults"] == [{reason: 1}, {}]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda ending: ending.name)
def test_ctrl_c_and_a_kill_lose_no_finished_game_and_leave_no_child(ending):
    with start("match --player command=crash_then_hang.sh --player random --timeout 200 --out m") as referee:
        wait_until(lambda: has_contents("pid"))
        referee.send_signal(ending)
        out = referee.finish().out
    wait_until(lambda: not is_running(int(read("pid"))), seconds=10)
    assert read("m").count("\n") == 1
    assert ("against random: 1 games" in out) == (ending == signal.SIGINT)


def test_outflank_plays_the_same_games_from_outside_over_either_protocol_as_from_inside():
    def report_against(player):
        job = "--games 6 --seed 2 --openings random:20 --player vega"
        return report(job, ["--player", f"name=A,depth=3,{player}"])

    inside = report_against("strategy=ab-diff")
    assert report_against("command=outflank --strategy ab-diff") == inside
    assert report_against("command=outflank,protocol=nboard,init=set strategy ab-diff") == inside


def test_master_beats_the_strongest_bot_which_beats_the_others():
    pairings = report(
        "--player master,depth=2 --player sirius --player vega --player capella --games 100 --seed 1",
        "--openings random:4")
    assert min(pairing["score"] for pairing in pairings) > 0.7


@pytest.mark.grhino
def test_a_match_against_grhino_has_no_protocol_error():
    [pairing] = report(
        f"--player master,depth=4 --player 'command={GRHINO.name} -b 0 -m 2 -w 8 -e 8'",
        "--games 10 --openings random:6")
    assert pairing["games"] == 10
    assert pairing["forfeits"] == [0, 0]
