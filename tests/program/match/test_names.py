import shutil

import pytest

from harness import DATA
from harness.matches import match, pairings, tear, write_launcher

NEW_AND_VEGA = "--player command=./new --player vega"


@pytest.fixture(autouse=True)
def two_builds(own_folder, monkeypatch):
    """`old` and `new` are two programs that call themselves $MOCK_NAME."""
    monkeypatch.setenv("MOCK_NAME", "Mock")
    for name in ("old", "new"):
        write_launcher(name, f"mock_engine # {name}")


@pytest.mark.parametrize("own_name, players, expected", [
    ("Mock", NEW_AND_VEGA, "Mock against vega"),
    ("Mock", "--player command=./new,name=A --player command=outflank,protocol=nboard,depth=1",
     "A against Outflank"),
    ("Mock", "--player command=./new --player command=./old", "new against old"),
    ("vega", NEW_AND_VEGA, "new against vega"),
])
def test_an_engine_goes_by_its_own_name_unless_it_is_given_one_or_shares_it(own_name, players, expected):
    assert pairings("--games 1", players, env={"MOCK_NAME": own_name}) == [f"{expected}: 1 games"]


def test_any_name_that_an_engine_gives_is_made_short_and_plain_and_comes_back_from_the_file(monkeypatch):
    monkeypatch.setenv("MOCK_NAME", 'a]\x1b[1m;\\"\nb   ' + "é" * 500)
    lines = []
    for file in ("m.ggf", "m.pgn", "m.sgf"):
        lines += pairings(NEW_AND_VEGA, "--games 2 --out", file) + pairings("--merge", file)
    assert lines[0].startswith('a_ _1m;\\" b é')
    assert lines[0].endswith("é against vega: 2 games")
    assert len(lines[0].encode()) < 70
    assert lines == [lines[0]] * 6


def test_a_resumed_match_keeps_the_names_of_its_file_whatever_the_engine_says_now():
    job = f"{NEW_AND_VEGA} --resume --out m"
    assert pairings(job, "--games 2") == ["Mock against vega: 2 games"]
    tear("m")
    assert pairings(job, "--games 4", env={"MOCK_NAME": "Other"}) == ["Mock against vega: 4 games"]
    assert pairings("--merge m") == ["Mock against vega: 4 games"]


def test_a_merge_tells_apart_two_programs_with_one_name_and_joins_shards_that_name_one_program_differently():
    for name in ("old", "new"):
        match(f"--player command=./{name} --player vega --games 2 --out {name}.ggf")
    merged = pairings("--merge old.ggf new.ggf")
    assert sorted(merged) == ["new against vega: 2 games", "old against vega: 2 games"]
    match(NEW_AND_VEGA, "--games 4 --shard 1/2 --out 1", env={"MOCK_NAME": ""})
    match(NEW_AND_VEGA, "--games 4 --shard 2/2 --out 2")
    assert pairings("--merge 2 1") == ["new against vega: 4 games"]


@pytest.mark.parametrize("sample, name", [
    ("1/match-outside-by-name.ggf", "engine"), ("1/match-outside.ggf", "engine"), ("2/match.ggf", "Mock"),
])
def test_each_releases_match_with_an_outside_engine_resumes_and_merges(sample, name):
    shutil.copy(DATA / "formats" / sample, "m")
    write_launcher("engine", "mock_engine")
    job = "--player command=./engine,clock=60+0.5 --player vega --player random --openings first"
    shutil.copy(DATA / "formats/1/balanced.txt", "first")
    assert pairings("--merge m")[0] == f"{name} against vega: 2 games"
    assert pairings(job, "--games 4 --out m --resume")[0] == f"{name} against vega: 4 games"
    assert pairings("--merge m")[0] == f"{name} against vega: 4 games"
