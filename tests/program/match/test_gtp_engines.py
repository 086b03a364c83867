import re
from pathlib import Path

import pytest

from harness import lines_with, read, refused
from harness.matches import match


def time_commands(name, fields):
    """The commands about time that an engine of this name gets in one game."""
    Path("log").unlink(missing_ok=True)
    match(
        f"--player command=mock_engine,{fields} --player max-diff --games 1 --margin 100 --log log",
        env={"MOCK_NAME": name, "MOCK_COMMANDS": "time_settings time_left"})
    return re.findall(r" < (time_.*)", read("log").partition("game 1 starts")[2])


def test_a_gtp_engine_is_never_told_of_time_that_it_lacks():
    commands = time_commands("Mock", "clock=1.9")
    assert len(commands) > 10
    assert commands[:2] == ["time_settings 1 0 0", "time_left black 1 0"]
    assert time_commands("Mock", "clock=0.9")[0] == "time_left black 0 0"
    assert time_commands("Mock", "clock=0.25,fractions=on")[0] == "time_settings 0.250 0 0"
    assert time_commands("Outflank", "clock=0.25")[1] == "time_left black 0.250 0"
    assert time_commands("Edax", "clock=3.5")[1] == "time_left black 3.500 0"


def test_a_move_time_reaches_a_gtp_engine_before_each_move_and_edax_in_the_field_that_it_reads():
    first, *rest = time_commands("Mock", "move-time=2.5")
    assert first == "time_settings 0 2 1"
    assert len(rest) >= 10 and set(rest) == {"time_left black 2 1"}
    assert time_commands("Edax", "move-time=2")[0] == "time_settings 2 2 1"


@pytest.mark.parametrize("name, commands, player, advice", [
    ("", "time_settings", "mock_engine,move-time=0.5", "a move-time of at least 1"),
    ("Edax", "time_settings", "mock_engine,clock=1", "a clock of at least 2 s"),
    ("", "", "mock_engine always-spin,clock=0.1", "a lower level by its own flags"),
    ("GTP GRhino", "time_settings", "mock_engine always-spin,clock=1", "a lower level"),
])
def test_a_limit_that_a_gtp_engine_cannot_keep_is_refused_with_what_to_set(name, commands, player, advice):
    env = {"MOCK_NAME": name, "MOCK_COMMANDS": commands}
    refused(f"match --player random --player 'command={player}'", env=env, saying=advice)


def test_a_quick_engine_that_takes_no_time_limit_plays_with_one_warning():
    result = match("--player random --player command=mock_engine,clock=1000 --concurrency 2 --games 4")
    assert len(lines_with(result.err, "takes no time limit over GTP")) == 1
