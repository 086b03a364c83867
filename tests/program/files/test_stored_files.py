"""What users have stored must open in every later release. The samples in tests/data/formats are never
changed: a new version of a format gets a new folder."""
import csv
import gzip
import shutil
from pathlib import Path

import pytest

from harness import DATA, EXAMPLE_MOVES, copy_samples, gtp, outflank, read, refused, snapshot, write
from harness.matches import match, pairings

HINT = f"hint --position {EXAMPLE_MOVES[:64]} --depth 1"


@pytest.fixture(autouse=True)
def version_1(own_folder):
    copy_samples("formats/1")


def unpack_weights(version):
    packed = DATA / f"formats/{version}/master.weights.gz"
    write(f"{version}.weights", gzip.decompress(packed.read_bytes()))


def test_version_1_of_the_settings_and_of_a_match_opens():
    replies = gtp("get depth", "get strategy", flags="--config config.ini")
    assert replies == ["= black 6 white 3", "= black vega white master"]
    assert "1" in outflank("play --config config.ini", pipe="get cell-size\n").lines
    report = match("--merge match.ggf --json").json
    assert (report["players"], report["games"]) == (["sirius", "vega"], 4)
    resume = "--player sirius --player vega --games 6 --out match.ggf --resume"
    refused("match", resume, saying="try --openings none")
    assert "6 games" in match(resume, "--openings none").out


def test_a_match_that_knows_its_players_files_only_by_name_resumes_with_a_warning():
    players = "--player evolved:evolution/best.txt --player vega --openings none"
    assert "only by name" in match(players, "--games 4 --out match-by-name.ggf --resume").err
    assert pairings("--merge match-by-name.ggf") == ["evolved:best.txt against vega: 4 games"]


def test_version_1_of_each_kind_of_weights_gives_the_scores_that_it_gave():
    assert outflank(HINT, "--weights master.weights").out == "a3 2.24 estimate 1 a3\n"
    assert outflank(HINT, "--weights pointy.weights").out == "a4 4.34 estimate 1 a4\n"
    assert outflank(HINT, "--strategy squares:squares.weights").out == "a3 0.75 estimate 1 a3\n"
    assert outflank("train validate games --weights none").out == "57 held-out positions, error 39.541\n"
    write("run/train.txt", read("train.txt"))
    refused("train --preset tiny --out run --seed 2", saying="preset tiny, seed 1")


@pytest.mark.heavy
def test_a_training_run_of_the_first_release_keeps_its_files_and_its_games_start_the_teacher():
    shutil.copytree("games", "run/generation-01")
    for file in ("train.txt", "pointy.weights"):
        shutil.copy(file, "run")
    before = snapshot("run")
    outflank("train --preset tiny --out run")
    assert before.items() <= snapshot("run").items()
    assert "\nearlier games: " in outflank("train show run/master.weights").out


def test_version_2_of_the_weights_is_version_1_with_a_policy_which_a_further_fit_keeps():
    def version_of(file):
        return int.from_bytes(Path(file).read_bytes()[8:12], "little")

    unpack_weights(2)
    assert outflank(HINT, "--weights 2.weights").out == "a3 2.24 estimate 1 a3\n"
    outflank("train policy games --weights master.weights --out new.weights")
    outflank("train fit games --weights new.weights --epochs 1 --out new.weights")
    assert [version_of(file) for file in ("master.weights", "2.weights", "new.weights")] == [1, 2, 3]
    assert sum(line.startswith("policy") for line in outflank("train show new.weights").lines) == 1


def test_version_3_of_the_weights_gives_the_scores_that_it_gave():
    unpack_weights(3)
    assert outflank(HINT, "--weights 3.weights").out == "a5 5.38 estimate 1 a5\n"


def test_self_play_that_began_with_weights_of_version_1_goes_on_with_them():
    job = "outflank selfplay 1: games 2, depth 1, exact-empties 12, seed 1, weights b4699340"
    write("more/selfplay.txt", f"{job}\n")
    outflank("train selfplay --games 2 --depth 1 --weights master.weights --out more")
    assert [file.name for file in Path("more").glob("*games*")] == ["part-000001.games"]


@pytest.mark.parametrize("version, moves, hint", [(1, 3, "f4 4 book"), (2, 1, "d6 1 book 9 d6 c3")])
def test_each_version_of_a_book_and_of_its_text_opens_whole(version, moves, hint):
    for file in ("own.book", "book.txt"):
        shutil.copy(DATA / f"formats/{version}" / file, file)
    text = read("book.txt").replace("% outflank book 1\n", "% outflank book 2\n")
    assert outflank("book export own.book").out == text
    outflank("book import book.txt --standalone --out again.book")
    assert outflank("book export again.book").out == text
    assert hint in outflank("hint --position f5 --depth 2 --book own.book --moves", moves).out


def test_version_1_of_a_shards_answers_merges():
    assert outflank("hint --merge 1.answers 2.answers").lines == ["f4 0 estimate 1 f4", "c3 3 estimate 1 c3"]


def test_version_2_of_a_shards_answers_merges():
    shards = [DATA / "formats/2/1.answers", DATA / "formats/2/2.answers"]
    assert outflank("hint --merge", *shards).lines == ["f4 0 estimate 1 f4", "c3 3 estimate 1 c3"]


def test_version_2_of_an_evolution_resumes():
    shutil.copytree(DATA / "formats/2/evolution", "run")
    refused("evolve --resume --out run --seed 2", saying="seed is 1, not 2")
    before = read("run/stats.csv").splitlines()
    outflank("evolve --resume --out run --generations 3")
    assert read("run/stats.csv").splitlines()[:-1] == before


def test_version_1_of_an_evolution_resumes():
    def statistics():
        return list(csv.DictReader(read("evolution/stats.csv").splitlines()))

    before = statistics()
    outflank("evolve --resume --out evolution --generations 3")
    # This column is no longer written.
    for generation in before:
        del generation["checkpoint"]
    assert len(statistics()) == 3
    assert statistics()[:2] == before
