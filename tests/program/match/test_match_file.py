import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from harness import DATA, copy_samples, lines_with, moves_in, outflank, read, refused, snapshot, write
from harness.matches import match, pairings, write_launcher

PLAYERS = "--player vega --player capella --games 4"


def lines_of_match(path, seed):
    match(PLAYERS, "--seed", seed, "--out", path)
    return read(path).splitlines(keepends=True)


def test_a_match_neither_cuts_nor_adds_to_a_file_that_is_not_its_own_as_it_wrote_it():
    ours = lines_of_match("ours", seed=1)
    two, three = "".join(ours[:2]), "".join(ours[:3])
    start_of_other = lines_of_match("other", seed=2)[0][:150]
    for contents, cause in [
        (two.encode("utf-16"), "save it as UTF-8"),
        (two.encode("utf-16")[:-100], "save it as UTF-8"),
        ("(;GM[2]FF[4]SZ[8];B[fe];W[df])", "not from an Outflank match"),
        ("(;GM[Othello]PC[NBoard]TY[8]B[F5]", "not from an Outflank match"),
        ("(;GM[Othello]", "not from an Outflank match"),
        ("(", "not from an Outflank match"),
        ("f5d6c3", "not from an Outflank match"),
        (gzip.compress("".join(ours).encode(), mtime=0), "not from an Outflank match"),
        (two + "(;GM[2]FF[4]SZ[8];B[fe])", "line 3: this game is not from"),
        (start_of_other, "other players, limits, openings or seed"),
        (two + start_of_other, "other players, limits, openings or seed"),
        (three.replace("\n", "")[:-10], "a line holds more than one game"),
        (three.replace("\n", ""), "a line holds more than one game"),
    ]:
        write("m", contents)
        before = snapshot()
        assert refused("match", PLAYERS, "--seed 1 --out m --resume", saying=cause).out == ""
        assert snapshot() == before


def test_a_match_resumes_after_a_tear_at_any_byte_and_from_a_file_as_editors_save_it():
    ours = lines_of_match("ours", seed=1)
    two, three = "".join(ours[:2]), "".join(ours[:3])
    for contents in [
        two + "(",
        two + ours[2][:42],
        three[:-2],
        two[:150],
        two[:-1],
        "\N{BYTE ORDER MARK}" + two.replace("\n", "\r\n"),
        three.replace("\n", "\r")[:-9],
        f"\n{two}\n",
        "",
    ]:
        write("m", contents)
        match(PLAYERS, "--seed 1 --out m --resume")
        assert moves_in("m") == moves_in("ours")
        assert pairings("--merge m") == ["vega against capella: 4 games"]


def test_a_match_knows_its_players_files_by_their_contents_wherever_they_lie():
    copy_samples("formats/1")
    write("first/formula", "x\n")
    write("other/formula", "y\n")
    for name in ("squares.weights", "pointy.weights", "own.book"):
        shutil.copy(name, "first")
    outflank("train fit games --model squares --out other/squares.weights")
    outflank(
        "train calibrate games --weights pointy.weights --positions 5 --depth 3 --out other/pointy.weights")
    outflank("book add - --depth 1 --out other/own.book", pipe="d3c5\n")
    for folder in ("first", "other"):
        write_launcher(f"{folder}/engine", f"outflank --strategy random # {folder}")
    shutil.copytree("first", "copy")
    write("copy/formula", "x\r\n")

    job = "--player random --depth 1 --games 1 --out m --resume"
    for player in (
        "evolved:{}/formula", "squares:{}/squares.weights", "weights={}/pointy.weights", "book={}/own.book",
        "command=./engine,dir={}",
    ):
        match("--player", player.format("first"), job)
        refused("match --player", player.format("other"), job, saying="other players")
        match("--player", player.format("copy"), job)
        Path("m").unlink()


def test_control_characters_in_players_names_reach_neither_stdout_nor_stderr():
    name = "René\x7f\x9bx"
    write_launcher(name, "mock_engine crash")
    results = [
        match(
            f"--player command=./{name} --player name={name},strategy=max-diff --player ab-diff",
            "--games 4 --out m", status=1),
        match("--merge m --json", status=1),
        match(f"--player name={name},ponder=on --player vega", status=2),
    ]
    write("m", Path("m").read_bytes().replace(b"ab-diff", b"\x1b(0\x9b"))
    results.append(match("--merge m", status=1))
    for text in ("".join(result.out for result in results), "".join(result.err for result in results)):
        assert "René  x" in text
        assert not set(b"\x1b\x7f\x9b") & set(text.encode(errors="surrogateescape"))


def test_a_match_is_written_in_the_format_that_its_name_says_and_each_of_them_can_be_merged():
    def report(name):
        return [line for line in match("--merge", name).lines if "CPU" not in line]

    starts = {"m.ggf": "(;GM[Ot", "m.PGN": "[Event ", "m.sgf": "(;FF[4]", "m.txt": "(;GM[Ot"}
    for name, start in starts.items():
        match("--player 'command=mock_engine crash once' --player vega --games 4 --seed 1 --out", name)
        Path("once").unlink()
        assert read(name).startswith(start)
        assert report(name) == report("m.ggf")
        assert moves_in(name) == moves_in("m.ggf")
    assert "forfeited 1 by crash" in match("--merge m.ggf").out


@pytest.mark.parametrize("output, cause", [
    *((name, ".ggf, .pgn or .sgf") for name in ("m.wtb", "m.json", "m.csv", "m.obf")),
    ("m.pgn --resume", "only GGF can be resumed"),
])
def test_a_name_that_promises_what_a_match_cannot_write_is_refused_and_no_file_is_made(output, cause):
    refused("match --player vega --player random --out", output, saying=cause)
    assert snapshot() == {}


@pytest.mark.parametrize("name", ["m.pgn", "m.csv"])
def test_ggf_that_a_release_wrote_under_another_formats_name_still_resumes_and_merges(name):
    shutil.copy(DATA / "formats/1/match.ggf", name)
    job = "--player sirius --player vega --games 6 --openings none"
    assert "goes on as GGF\n" in match(job, "--resume --out", name).err
    assert len(lines_with(read(name), "(;GM")) == 6
    assert pairings("--merge", name) == ["sirius against vega: 6 games"]


def test_each_game_is_labelled_with_a_flat_json_object():
    match("sirius ab-diff,depth=2 --games 2 --seed 7 --out m")
    label = json.loads(re.search(r"PC\[Outflank match 4 ([^]]*)", read("m").splitlines()[1])[1])
    assert (label["seed"], label["game"], label["job.player-2.depth"]) == (7, 2, "2")
    assert not any(isinstance(value, (dict, list)) for value in label.values())


@pytest.mark.parametrize("old, new, cause", [
    ('"game":1', '"game":0', "no proper 'game'"),
    ('"pairings":1', '"pairings":"1"', "no proper 'pairings'"),
    ('"seed":7,', "", "no proper 'seed'"),
    ('"job.players":"2"', '"job.players":2', "'job.players' is not a string"),
    ("}]", "]", "no proper JSON object"),
    ("match 4", "match 5", "version '5'"),
])
def test_a_damaged_label_is_refused_with_its_line_and_field(old, new, cause):
    match("sirius vega --games 1 --seed 7 --out m")
    write("m", read("m").replace(old, new))
    assert "line 1" in refused("match --merge m", saying=cause).err


def test_an_older_label_keeps_its_forfeit_and_may_be_torn():
    first, second = read(DATA / "formats/3/match.ggf").splitlines()
    write("m", first.replace("]DT[", "; forfeit white crash: it said; game 9]DT[") + "\n" + second[:150])
    report = match("sirius vega --games 2 --out m --resume --json").json
    assert (report["games"], report["forfeits"]) == (2, [0, 1])
