"""What a newcomer types first is understood: in the engine loop, in `db`, and as a match player."""
import pathlib
import shutil

import pytest

from harness import Terminal, gtp, outflank, read, refused, snapshot, write


def test_play_and_genmove_are_for_the_side_to_move():
    named = gtp("play black f5", "genmove white", "reg_genmove black", "transcript")
    assert gtp("play f5", "genmove", "reg_genmove", "transcript") == named
    assert named[3] == f"= f5{named[1][2:].lower()}"


def test_a_move_without_a_colour_is_still_checked():
    replies = gtp("play a1", "play black", "transcript")
    assert replies[0].startswith("? illegal move")
    assert replies[1].startswith("? syntax error")
    assert replies[2] == "="


def test_new_starts_a_game():
    assert gtp("play f5", "new", "transcript", "new f5d6", "transcript")[2:] == ["=", "=", "= f5d6"]


def test_level_is_short_for_set_level():
    replies = gtp("level 3", "get level", "level 99", "get level")
    assert (replies[1], replies[2][:8], replies[3]) == ("= 3", "? level:", "= 3")


def test_save_with_only_a_file_saves_the_transcript():
    assert gtp("new f5d6", "save short.ggf", "save transcript long.ggf") == ["="] * 3
    assert read("short.ggf") == read("long.ggf")
    assert "--force" in gtp("new f5f6", "save short.ggf")[1]
    assert gtp("new f5f6", "save short.ggf --force", "new", "load short.ggf", "transcript")[-1] == "= f5f6"


@pytest.mark.parametrize("word", ["board", "transcript", "--force"])
def test_a_word_of_save_is_not_taken_for_a_file(word):
    before = snapshot()
    assert gtp(f"save {word}")[0].startswith("? syntax error")
    assert snapshot() == before


def test_the_terminal_game_answers_play_with_a_square():
    assert "White played" in outflank("play --level 1 --move-pause 0", input="play f5\n").out


def test_the_engine_introduces_itself_only_at_a_terminal():
    with Terminal("outflank") as terminal:
        terminal.watch_until(lambda screen: "Othello engine" in screen and "outflank play" in screen)
    piped = outflank(pipe="name\n")
    assert (piped.out, piped.err) == ("= Outflank\n\n", "")


@pytest.mark.parametrize("command, start, meant", [
    ("genmvoe", "? unknown command", "genmove"),
    ("help shwoboard", "? unknown command", "showboard"),
    ("set dept 3", "? unknown setting", "depth"),
    ("strategy sirus", "? strategy:", "sirius")])
def test_a_misspelt_name_suggests_the_nearest(command, start, meant):
    reply = gtp(command)[0]
    assert reply.startswith(start) and reply.endswith(f"did you mean '{meant}'?")


def test_a_command_that_resembles_none_gets_the_bare_refusal():
    assert gtp("kgs-game_over") == ["? unknown command"]


@pytest.mark.parametrize("step", ["show", "games"])
def test_the_operand_of_db_is_a_position(step):
    outflank("db import -", input="f5d6c3\nf5f6e6\n")
    answer = outflank("db", step, "f5d6").out
    assert answer == outflank("db", step, "--position f5d6").out != outflank("db", step).out
    refused("db", step, "f5f5", saying="f5f5")
    refused("db", step, "f5 --position f5", status=2, saying="once")


@pytest.mark.parametrize("path", ["engine", "./engine", "my engines/engine"])
def test_a_match_player_may_be_the_path_of_a_program(path):
    pathlib.Path("my engines").mkdir()
    write(path, f"#!/bin/sh\nexec '{shutil.which('outflank')}' --strategy vega\n")
    pathlib.Path(path).chmod(0o755)
    run = outflank("match --games 2 --player random --player", [f"{path},name=outside"])
    assert "random against outside: 2 games" in run.out and "forfeit" not in run.out + run.err


def test_a_strategy_wins_over_a_file_of_its_name_and_a_missing_program_is_named():
    write("vega", "not a program")
    assert "random against vega: 2 games" in outflank("match --games 2 --player random --player vega").out
    refused("match --player random --player ./absent", saying="absent")
