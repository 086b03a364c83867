from pathlib import Path

from harness import file_size_limit, lines_with, read, refused, write
from harness.matches import match


def test_the_log_has_each_engines_dialogue_and_stderr_by_thread_with_no_control_characters():
    for _ in range(2):
        match("--player command=noisy.sh,name=E --player random --games 4 --concurrency 2 --log log")
    log = read("log")
    assert len(lines_with(log, "# Outflank match log 1, 20")) == 2
    for part in (
        " 1 E * starts as noisy.sh\n", " E < genmove black\n", " E > = d3\n", " E ! loading ",
        " E > hello  [2J", " E ! out of luck\n", " referee * game 3 starts: E has Black, random White\n",
        "E forfeits (crash): it exited with status 0 after '=', with 'out of luck' on stderr\n",
    ):
        assert part in log
    assert not set("\x1b\a\r\x7f\x9b") & set(log)


def test_an_engine_that_floods_its_stderr_plays_on_and_the_log_stays_small():
    result = match(
        "--player command=floods_stderr.sh --player random --games 1 --log log --json --timeout 200")
    assert result.json["forfeits"] == [0, 0]
    assert Path("log").stat().st_size < 1_200_000
    assert len(lines_with(read("log"), "is left out")) == 1


def test_a_log_spoils_no_other_file():
    job = "--player vega --player random --games 2"
    refused("match", job, "--out m --log ./m", status=2, saying="the same file")
    match(job, "--out m")
    games = read("m")
    refused("match", job, "--log m", saying="nor the log of a match")
    assert read("m") == games
    write("openings", "f5\n")
    refused("match", job, "--openings openings --log openings", saying="also an input")


def test_a_log_that_cannot_be_written_stops_the_match():
    refused(
        "match --player command=mock_engine --player random --log log",
        preexec_fn=file_size_limit(1, kills=False), saying="log: File too large")
