"""Matches, shards and evolutions know a player by what its files hold."""
import re
import shutil
from pathlib import Path

import pytest

from harness import DATA, PROGRAM, ROOT, copy_samples, lines_with, outflank, read, refused, run, write
from harness.matches import ggf_moves, match, pairings, tear

EMBEDDED = ROOT / "engine/data"


@pytest.fixture(autouse=True)
def samples(own_folder):
    copy_samples("formats/1")


def upgraded_program(embedded_file):
    """Writes a copy of the program in which one byte of an embedded file differs, as after an upgrade."""
    program = bytearray(PROGRAM.read_bytes())
    if program.startswith(b"#!"):
        pytest.skip("$OUTFLANK is a script")
    contents = (EMBEDDED / embedded_file).read_bytes()
    # The last byte is part of a checksum that is not verified, so the copy still plays.
    program[program.index(contents) + len(contents) - 1] ^= 1
    write("upgraded", bytes(program))
    Path("upgraded").chmod(0o700)
    return Path("upgraded").absolute()


def check_told_apart(lines, name):
    assert len(lines) == 2
    for line in lines:
        assert line.startswith(f"{name} (") and line.endswith(") against vega: 2 games")


@pytest.mark.parametrize("embedded_file", ["master.weights", "master.book"])
def test_other_embedded_weights_or_another_embedded_book_make_another_player(embedded_file):
    upgraded = upgraded_program(embedded_file)
    job = "match --player master,depth=1 --player vega --seed 1 --resume"
    outflank(job, "--games 2 --out m")
    before = read("m")
    assert "other players" in run(upgraded, job, "--games 4 --out m", status=1).err
    assert read("m") == before
    run(upgraded, job, "--games 2 --out n")
    check_told_apart(pairings("--merge m n"), "master")

    write("positions", "f5\n")
    outflank("hint positions --depth 1 --shard 1/2 --out 1")
    run(upgraded, "hint positions --depth 1 --shard 2/2 --out 2")
    refused("hint --merge 1 2", saying="differ in their positions, options, weights, book")

    bots = "match --player sirius --player vega --resume --out bots"
    outflank(bots, "--games 2")
    assert lines_with(run(upgraded, bots, "--games 4").out, "against") == ["sirius against vega: 4 games"]


def test_an_evolution_does_not_go_on_against_an_opponent_whose_embedded_weights_have_changed():
    upgraded = upgraded_program("master.weights")
    outflank(
        "evolve --opponent master,depth=1 --population 4 --games 2 --judging-games 2",
        "--generations 1 --out run")
    outflank("evolve --resume --generations 2 --out run")
    refusal = run(upgraded, "evolve --resume --generations 3 --out run", status=1)
    assert "embedded weights have changed" in refusal.err


def test_shards_of_positions_know_weights_and_books_by_their_contents():
    def shard(number, *flags):
        outflank(f"hint positions --depth 1 --shard {number}/2 --out {number}", *flags)

    def shards_merge():
        return outflank("hint --merge 1 2", status=None).status == 0

    write("positions", "f5\nf5d6\n")
    shutil.copy("master.weights", "copy")
    shard(1, "--weights copy")
    shard(2, "--weights master.weights")
    assert shards_merge()
    shutil.copy("pointy.weights", "copy")
    shard(2, "--weights copy")
    assert not shards_merge()
    shard(1)
    shard(2, "--weights", EMBEDDED / "master.weights")
    assert shards_merge()
    write("config/outflank/own.book", Path("own.book").read_bytes())
    shard(2)
    assert not shards_merge()
    shard(1, "--book own.book")
    assert shards_merge()


def test_a_match_takes_equal_weights_under_two_names_for_one_player():
    job = "--player vega --games 4 --seed 1 --player"
    shutil.copy("squares.weights", "copy")
    match(job, "squares:squares.weights --shard 1/2 --out 1")
    match(job, "squares:copy --shard 2/2 --out 2")
    assert pairings("--merge 2 1") == ["vega against squares:squares.weights: 4 games"]
    match(job, "master,depth=1 --out m")
    tear("m")
    match(job, [f"master,depth=1,weights={EMBEDDED}/master.weights"], "--out m --resume")
    assert pairings("--merge m") == ["vega against master: 4 games"]


def test_a_merge_keeps_apart_two_players_of_one_name():
    for depth in (1, 2):
        match(f"--player ab-diff,depth={depth} --player vega --games 2 --out {depth}")
    check_told_apart(pairings("--merge 1 2"), "ab-diff")


def test_a_match_without_fingerprints_goes_on_from_the_start_position_with_its_master_counted_apart():
    resume = "--player master,depth=2 --player vega --games 6 --out match-master.ggf --resume --openings none"
    for arguments in (resume, resume, "--merge match-master.ggf"):
        assert sorted(pairings(arguments)) == [
            "master (earlier release) against vega: 3 games", "master against vega: 3 games"]
    # A player chose the first move of each new game, so that move has a score or a time.
    for game in read("match-master.ggf").splitlines()[-3:]:
        assert re.match(r"..//?[-\d]", ggf_moves(game)[0])


@pytest.mark.parametrize("version", [3, 4])
def test_a_match_with_fingerprints_merges_and_resumes(version):
    shutil.copy(DATA / f"formats/{version}/match.ggf", "m")
    assert pairings("--merge m") == ["sirius against vega: 2 games"]
    resumed = pairings("--player sirius --player vega --games 4 --out m --resume")
    assert resumed == pairings("--merge m") == ["sirius against vega: 4 games"]


@pytest.mark.parametrize("players, flags, difference", [
    ("ab-diff,depth=3 vega random", "", "player-1.depth is 2, not 3"),
    ("ab-diff,depth=2 vega capella", "", "player-3.strategy is random, not capella"),
    ("ab-diff,depth=2 vega,name=B random", "", "player-2.name is unset, not B"),
    ("ab-diff,depth=2 vega", "", "players is 3, not 2"),
    ("ab-diff,depth=2 vega random", "--solve-empties 4", "solve-empties is unset, not 4"),
    ("ab-diff,depth=2 vega random", "--openings random:4", "openings is random 0, listed"),
])
def test_a_refusal_to_resume_a_match_names_what_differs(players, flags, difference):
    match("ab-diff,depth=2 vega random --games 2 --seed 1 --out m")
    before = read("m")
    refused("match", players, flags, "--games 4 --out m --resume", saying=difference)
    assert read("m") == before


def test_shards_evolutions_and_self_play_name_what_differs():
    write("positions", "f5\nf5d6\n")
    for shard in (1, 2):
        outflank(f"hint positions --depth {shard} --shard {shard}/2 --out {shard}")
    refused("hint --merge 1 2", saying="black.depth is 2, not 1")
    evolve = "evolve --population 4 --games 2 --judging-games 2 --generations 1 --out run --opponent"
    outflank(evolve, "ab-diff,depth=1")
    refused(evolve, "ab-diff,depth=2", saying="opponent-1.depth is 1, not 2")
    outflank("train selfplay --games 2 --depth 1 --out played")
    refused("train selfplay --games 2 --depth 1 --uneven --out played", saying="uneven is unset, not set")


def test_an_evolution_knows_its_opponent_by_content_and_not_by_path():
    evolve = "evolve --population 4 --games 2 --judging-games 2 --out run"
    write("first", "x+y\n")
    write("moved", "x + y\n")
    write("other", "x-y\n")
    outflank(evolve, "--generations 1 --opponent evolved:first")
    outflank(evolve, "--generations 2 --opponent evolved:moved")
    refused(evolve, "--generations 3 --opponent evolved:other", saying="opponent-1.formula is x+y, not x-y")
