"""The game in the terminal, with its levels and repertoires."""
import signal
import subprocess

import pytest

from harness import (
    EXAMPLE_MOVES, Terminal, gtp, has_contents, moves_in, outflank, read, start, wait_until, write,
)
from harness.matches import match
from harness.othello import SQUARES, position_after

EASY = "--level 1"


def play(*typed, flags=EASY):
    """All that the game prints while these lines are typed."""
    lines = "".join(f"{line}\n" for line in typed)
    return outflank("play --move-pause 0 --seed 1 --hash 1", flags, input=lines).out


@pytest.mark.parametrize("ending", [["quit"], []])
def test_play_keeps_the_last_game_however_it_is_left_and_offers_it_again(ending):
    write("lines", "f5d6c3\n")
    first = play("d6", *ending, flags=f"{EASY} --human white --position f5 --repertoire lines")
    assert "The game is kept in " in first.splitlines()[-1]
    play("quit", flags=f"{EASY} --human white")
    screen = play("resume", "transcript", flags="")
    assert "Type 'resume' to go on with your last game, at move 4." in screen
    assert "\nf5d6c3\n" in screen
    assert "Black (level 1) 5   O White (you) 2" in screen


def test_resume_goes_back_to_the_game_before_this_one_if_there_is_one():
    assert "there is no earlier game" in play("resume", flags="")
    assert "\nf5\nWhite to move" in play("f5", "new", "c4", "resume", "transcript", flags="--human none")


def test_play_keeps_a_move_that_ctrl_c_follows_while_the_machine_thinks():
    kept = "config/outflank/last-game.pgn"
    with start("play --depth 60 --book off", stdout=subprocess.DEVNULL) as game:
        game.send("f5")
        game.stdin.close()
        wait_until(lambda: has_contents(kept))
        game.send_signal(signal.SIGINT)
        game.wait()
    assert moves_in(kept) == ["f5"]


def test_a_level_sets_the_limits_and_is_no_longer_one_when_they_change():
    assert gtp(
        "set level 1", "get exact-empties", "get book", "set white level 11", "get level", "set depth 3",
        "get level", "set level 13", flags="",
    ) == [
        "=", "= 0", "= off", "=", "= black 1 white 11", "=", "= none",
        "? level: '13' is not a whole number from 0 to 12, or 'none'"]
    assert match("--player level=6 --player level=1 --games 10 --seed 1 --json").json["wins"] == 10


def test_a_balanced_opening_has_eight_moves():
    assert len(gtp("setboard balanced", "transcript")[1].removeprefix("= ")) == 16


def test_the_worked_example_white_takes_one_hint_ignores_one_and_wins_against_random():
    typed = [
        "set human white", "set white strategy ab-weighted-diff", "set white depth 5",
        "set black strategy random", "new", "a1", "hint", "hint", "hint",
        # Whichever of these is legal first is played in place of the hint.
        *SQUARES,
        *["hint"] * 60, "save settings"]
    screen = outflank("play --move-pause 0 --seed 3", input="\n".join(typed) + "\n").out
    for part in (
        "[30:00] White to move> ", "move 2, a1: the move flips no disc.\nThe legal moves are ",
        ", as hinted.\nBlack played ", "|[.]|", "White wins ",
    ):
        assert part in screen
    assert "\x1b" not in screen
    saved = "[play]\nseed = 3\nhuman = white\nmove-pause = 0\nblack.strategy = random\n"
    assert saved in read("config/outflank/config.ini")
    assert gtp("get black strategy", flags="") == ["= master"]


def test_enter_steps_through_a_transcript_or_a_machines_game_and_undo_goes_back_to_the_humans_turn():
    write("game", "f5d6\n")
    screen = play(
        "f5", "undo", "transcript", "set human none", "load transcript game", "", "", "", "transcript")
    assert "Black to move; Enter steps through the record> transcript" in screen
    assert "White played d6." in screen
    transcript = screen.splitlines()[-2]
    assert transcript.startswith("f5d6") and len(transcript) == 6


def test_the_machine_keeps_to_every_line_of_a_repertoire_in_any_orientation_and_then_searches():
    write("lines", "Tiger\nf5f4e3f6d3\n")
    flags = "--repertoire lines --depth 1 --seed 1 --hash 1"
    transcripts = gtp(*["setboard c4", "step 5", "transcript"] * 20, flags=flags)[2::3]
    assert {transcript[:-2] for transcript in transcripts} == {"= c4e3f6e6f5", "= c4c5d6c3e6"}


def test_a_player_who_leaves_the_repertoire_is_told_the_line_as_it_lies_on_their_board():
    write("lines", "Tiger\n")
    screen = play(
        "c4", "f5", "repertoire", "undo", "repertoire", "f6", "f5", flags=f"{EASY} --repertoire lines")
    assert "Move 3, f5, leaves the repertoire. The line was f6 e6 f5 (Tiger).\nWhite played" in screen
    assert "The line is f6 e6 f5 (Tiger)." in screen
    assert "That is the end of the line." in screen


def test_in_play_a_hint_and_an_analysis_are_at_full_strength_unless_your_colour_has_its_own_player():
    late = f"{EASY} --position {EXAMPLE_MOVES[:100]}"
    assert ", exact)" in play("hint", flags=late)
    assert ", exact)" in play("hint", flags=f"{late} --white.level 2")
    assert ", estimate)" in play("hint", flags=f"{late} --black.level 1")
    assert ", estimate)" in play("set black depth 1", "hint", flags=late)

    ending = f"{position_after(EXAMPLE_MOVES[:100])} {EXAMPLE_MOVES[100:]}"
    review = play("analyze all", flags=f"{EASY} --position '{ending}'")
    assert "discs lost: black" in review and " exact " in review and "estimate" not in review


def test_undo_n_takes_back_so_many_of_your_moves_and_stops_at_the_start():
    flags = f"{EASY} --position {EXAMPLE_MOVES[:20]}"
    assert "\nf5d6c3d3\n" in play("undo 3", "transcript", flags=flags)
    assert "\nd3 c4 f5 e6\n" in play("undo 50", "legal", flags=flags)
    assert "\nf5d6c3d3c4f4f6f3e6e7\n" in play("undo x", "transcript", flags=flags)


def test_at_a_terminal_a_line_can_be_edited_and_recalled():
    def prompts(screen):
        return sum("to move>" in line for line in screen.split("\n"))

    up, left = "\x1b[A", "\x1b[D"
    with Terminal("outflank play --move-pause 0 --hash 1", EASY) as terminal:
        for number, keys in enumerate([f"legl{left}a", "opening", up + up, "quit"], 1):
            terminal.watch_until(lambda screen: prompts(screen) >= number)
            terminal.type(f"{keys}\r")
    assert terminal.screen.count("d3 c4 f5 e6") == 2
