"""`outflank train export`."""

import ast
import csv
import json
import shutil
import struct
from pathlib import Path

import pytest

from harness import EXAMPLE_MOVES, outflank, read, refused, snapshot, write


@pytest.fixture
def rows():
    outflank("train selfplay --games 6 --depth 1 --exact-empties 6 --threads 1 --out games")
    outflank("train export games -o positions.csv")
    return list(csv.DictReader(read("positions.csv").splitlines()))


def test_exact_rows_have_the_solvers_score_and_one_of_its_best_moves(rows):
    assert list(rows[0]) == ["board", "score", "kind", "best", "game"]
    assert outflank("train export games").out == read("positions.csv")
    assert {row["game"] for row in rows} == set("123456")
    assert all((row["kind"] == "exact") == (row["board"].count("-") <= 6) for row in rows)
    exact = [row for row in rows if row["kind"] == "exact"]
    boards = "".join(row["board"] + "\n" for row in exact)
    solved = outflank("solve - --json --moves all --hash 1", input=boards)
    assert len(solved.lines) == len(exact) > 10
    for row, line in zip(exact, solved.lines):
        scores = {rated["move"]: rated["score"] for rated in json.loads(line)["moves"]}
        assert float(row["score"]) == scores[row["best"]] == max(scores.values())


def test_the_npy_file_has_the_same_rows(rows):
    outflank("train export games -o positions.npy")
    data = Path("positions.npy").read_bytes()
    assert data[:8] == b"\x93NUMPY\1\0"
    start = 10 + int.from_bytes(data[8:10], "little")
    header = ast.literal_eval(data[10:start].decode())
    assert start % 64 == 0 and header["shape"] == (len(rows),)
    assert header["descr"] == list(zip(
        "player opponent score kind best game".split(), "<u8 <u8 <f4 |u1 |i1 <u4".split()))

    def record_of(row):
        cells, mover = row["board"].split()
        player, opponent = (sum(1 << i for i, cell in enumerate(cells) if cell == side)
                            for side in ("XO" if mover == "X" else "OX"))
        best = "abcdefgh".index(row["best"][0]) + 8 * (int(row["best"][1]) - 1) if row["best"] else -1
        return player, opponent, float(row["score"]), row["kind"] == "exact", best, int(row["game"])

    assert list(struct.iter_unpack("<QQfBbI", data[start:])) == [record_of(row) for row in rows]


def test_a_file_away_from_its_job_claims_no_exact_score(rows):
    shutil.copy("games/part-000001.games", "alone.games")
    assert outflank("train export alone.games").out == read("positions.csv").replace("exact", "estimate")


def test_only_an_earlier_export_is_replaced(rows):
    outflank("train export games -o positions.csv")
    write("mine.csv", f"moves\n{EXAMPLE_MOVES}\n")
    write("cut.games", Path("games/part-000001.games").read_bytes()[:-9])
    before = snapshot()
    refused("train export games -o mine.csv", saying="left as it was")
    refused("train export games cut.games -o positions.csv", saying="cut.games")
    refused("train export games -o positions.txt", saying=".csv or .npy", status=2)
    assert snapshot() == before
