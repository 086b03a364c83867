import mmap
import os
import re
import shlex
import subprocess

import pytest

from harness import (
    DATA, EXAMPLE_GRID, EXAMPLE_MOVES, FORCED_PASS_GAME, ROOT,
    dialogue, gtp, lines_with, moves_in, outflank, read, run, start, wait_until, write,
)
from harness.othello import SQUARES, Position, plies_of, position_after


def replayable_commands(name):
    """The client's lines of a captured dialogue. The toy engine's moves are played where it was asked for
    one, so that the client's own stay legal."""
    lines = dialogue(name)
    for number, line in enumerate(lines):
        # Part of GoGui's dialogue is cut, so what follows the cut belongs to no game.
        if line.startswith("# ..."):
            return
        if line.startswith("> "):
            yield line[2:]
        if line.startswith("> genmove"):
            yield from ["undo", f"play {line.split()[2]} {lines[number + 1].removeprefix('< = ')}"]


@pytest.mark.parametrize("name", [
    "quarry-mock-black", "quarry-timed-overtime", "quarry-timed-per-move", "twogtp-mock-black",
    "gogui-rules-process",
])
def test_the_real_clients_commands_are_all_accepted(name):
    commands = list(replayable_commands(name))
    replies = gtp(*commands)
    for previous, command, reply in zip(["clear_board", *commands[:-1]], commands, replies, strict=True):
        # GoGui does send one move twice.
        is_repeat = "gogui" in name and command == "play B D3" and previous != "clear_board"
        assert reply.startswith("? illegal move" if is_repeat else "="), command
        if command.startswith("genmove"):
            assert reply[2:].lower() in [*SQUARES, "pass"]
        if command == "final_score":
            assert reply == "= W+26"


def test_gtp_plays_a_whole_game():
    replies = gtp(*["genmove black", "genmove white"] * 60, "getboard", flags="--depth 4")
    position = Position()
    while not position.is_over():
        position = position.after(replies.pop(0)[2:])
    assert replies[-1].startswith(f"= {position.cells}")


def test_ids_are_echoed_comments_and_blank_lines_get_no_reply_and_nothing_follows_quit():
    assert gtp("", "7 name # who\r", "# nothing", "8 nonsense", "play black", "quit", "name") == [
        "=7 Outflank", "?8 unknown command", "? syntax error: the form is 'play [COLOUR] MOVE'", "="]


def test_goguis_rules_commands_have_the_shapes_that_it_parses():
    assert gtp("play b d3", "gogui-rules_legal_moves", "gogui-rules_side_to_move", "gogui-rules_board") == [
        "=", "= C3 E3 C5", "= white",
        "= ........\n........\n........\n...XO...\n...XX...\n...X....\n........\n........"]
    assert gtp(
        f"setboard {EXAMPLE_MOVES}", "gogui-rules_legal_moves", "genmove b", "play w PASS", "final_score",
        "undo", "undo", "legal", "undo", "legal",
    ) == ["=", "=", "= pass", "=", "= B+6", "=", "=", "=", "=", "= h1"]


def test_a_forced_pass_may_be_asked_for_or_left_out():
    replies = gtp(f"setboard {FORCED_PASS_GAME}", "legal", "hint", "genmove white", "undo", "play black a7")
    assert replies[1] == "= pass"
    assert replies[2].startswith("= pass ")
    assert replies[3] == "= pass"
    assert replies[5] == "="


def test_bad_input_is_refused_with_its_cause_and_the_game_and_settings_stay():
    causes = {
        "setboard d3d4d5": "move 2, d4: the square is occupied",
        "play black a1": "flips no disc",
        "genmove white": "black's turn",
        "boardsize 10": "8x8",
        "set speed 3": "unknown setting 'speed'",
        "set white depth 61": "1 to 60",
        "strategy nobody": "there are master",
        "set weights absent.weights": "absent.weights",
        "load absent.ggf": "absent.ggf: No such file",
        "load /dev/null": "holds no game",
        "save board absent/board": "absent/board",
        "save transcript x yaml": "not a format",
        "redo": "no move to redo",
        "accept": "no hint",
        "hint 0": "whole number",
        "name " + "x" * 2**21: "longer than",
    }
    _, before, *refusals, transcript, after = gtp("setboard f5d6", "get", *causes, "transcript", "get")
    for refusal, cause in zip(refusals, causes.values(), strict=True):
        assert refusal.startswith("?") and cause in refusal
    assert transcript == "= f5d6"
    assert after == before


def grants_largest_table():
    """The system may promise any amount of memory, or really have it."""
    try:
        with mmap.mmap(-1, 128 << 30, mmap.MAP_PRIVATE):
            return True
    except OSError:
        return False


@pytest.mark.skipif(grants_largest_table(), reason="this system grants 128 GiB")
def test_a_table_that_the_machine_cannot_hold_is_refused_and_the_old_size_stays():
    replies = gtp("set hash 8", "set hash 131072", "get hash", "hint")
    assert replies[1] == "? hash: cannot allocate 131072 MiB of memory"
    assert replies[2] == "= 8"
    assert "estimate 2" in replies[3]


@pytest.mark.parametrize("text, first, ending", [
    (EXAMPLE_GRID, "= D3", "black (X) 11, white (O) 53"),
    (EXAMPLE_MOVES, "= F5", "black (X) 35, white (O) 29"),
], ids=["grid", "moves"])
def test_both_example_transcripts_load_step_through_and_end_as_published(text, first, ending):
    write("a game", text)
    replies = gtp('load transcript "a game"', "step", "step 9", "step all", "showboard", "step")
    assert replies[1] == first
    assert len(replies[2].split()) == 10
    assert ending in replies[4]
    assert replies[5] == "? the game is over"


@pytest.mark.parametrize("file, format", [("g.ggf", ""), ("g.txt", ""), ("g", "grid")])
def test_a_saved_transcript_holds_the_moves_not_yet_stepped_through_in_every_format(file, format):
    save = f"save transcript {file} {format}"
    replies = gtp("setboard f5d6c3", "undo", "undo", save, "clear_board", f"load {file}", "transcript")
    assert replies[-1] == "= f5d6c3"


def test_a_files_name_may_have_any_letter_in_it():
    write("é日🙂", "f5d6\n")
    assert moves_in("é日🙂") == ["f5d6"]
    assert outflank(input='load é日🙂\nsave transcript "ü 本.txt"\n').out == "= \n\n= \n\n"
    assert read("ü 本.txt") == "f5d6\n"


def test_no_state_survives_clear_board():
    white_to_move = Position(Position().cells.translate(str.maketrans("XO", "OX")), "O")
    replies = gtp(
        f"setboard {white_to_move}", "clear_board", "play black f5", "save transcript g.ggf", "save board b",
        "load g.ggf", "getboard", "load board b", "getboard", "transcript")
    assert replies[6] == replies[8] == f"= {position_after('f5')}"
    assert replies[9] == "="


def test_each_colour_has_its_own_strategy_and_depth_and_a_hint_can_be_accepted():
    replies = gtp(
        "set black strategy ab-diff", "set black depth 1", "get depth", "hint all", "accept", "hint",
        "opening", flags="--depth 3 --book off")
    assert replies[2] == "= black 1 white 3"
    assert replies[3] == "= d3 3 estimate 1 d3\nc4 3 estimate 1 c4\nf5 3 estimate 1 f5\ne6 3 estimate 1 e6"
    assert replies[4] == "= D3"
    assert replies[5].split()[4] == "3"


def test_stop_cuts_short_every_search_before_it_and_a_hundred_undos_during_one_are_answered():
    replies = gtp(
        "play black f5", "genmove white", "solve", *["undo"] * 100, "stop", "depth 6", "hint", "getboard",
        flags="--depth 60 --book off")
    assert len(replies) == 107
    assert replies[1] in ("= D6", "= F6", "= F4")
    assert "estimate" in replies[2]
    assert replies.count("? cannot undo: there is no move to undo") == 98
    assert "estimate 6" in replies[105]
    assert replies[106] == f"= {Position()}"


def test_the_engine_leaves_in_mid_search_when_its_client_does():
    write("commands", "name\nsolve\n")
    with open("commands") as commands, start(stdin=commands, stderr=subprocess.DEVNULL) as engine:
        engine.read()
        engine.stdout.close()
        assert engine.wait(60) == 0


def test_pondering_uses_the_opponents_time_and_holds_up_neither_a_command_nor_the_end_of_input():
    with start("--ponder on --nodes 1000") as engine:
        def ask(command):
            engine.send(command)
            return engine.read_until("=")[-1][2:]

        ask("genmove b")
        # An idle engine would not use half a second of processor time on four questions a second.
        enough = float(ask("cputime")) + 0.5
        wait_until(lambda: float(ask("cputime")) >= enough, interval=0.25, seconds=30)
        ask("genmove w")
        assert engine.finish().status == 0


def test_saved_settings_are_loaded_next_time_under_the_flags():
    def settings(flags):
        return gtp("get depth", "get strategy", flags=f"{flags} --log dialogue")

    gtp("set white depth 4", "strategy vega", "save settings", flags="")
    assert settings("") == ["= black none white 4", "= vega"]
    assert settings("--black.depth 2 --strategy sirius") == ["= black 2 white 4", "= sirius"]
    assert settings("--no-config") == ["= none", "= master"]
    assert len(re.findall("^> get", read("dialogue"), re.MULTILINE)) == 6


def test_a_relative_xdg_config_home_is_ignored(own_folder):
    os.mkdir("home")
    outflank(input="save settings\n", env={"HOME": str(own_folder / "home"), "XDG_CONFIG_HOME": "here"})
    assert list(own_folder.rglob("config.ini")) == [own_folder / "home/.config/outflank/config.ini"]


def test_control_characters_are_dropped_del_among_them_and_a_tab_is_a_space():
    assert gtp("na\x7fme", "\x7f", "\x01play\tb\x1b f\x7f5\x7f", "transcript") == ["= Outflank", "=", "= f5"]


def test_loadsgf_reads_what_gogui_twogtp_saved_whole_or_up_to_a_move_and_a_refusal_keeps_the_game():
    load = f'loadsgf "{DATA}/dialogues/twogtp-saved-game.sgf"'
    replies = gtp(
        load, "final_score", f"{load} 999", "final_score", f"{load} 1", "transcript", f"{load} 3",
        f"{load} 0", "loadsgf absent.sgf", "transcript")
    assert replies[1] == replies[3] == "= B+44"
    assert replies[5] == "="
    assert replies[7].startswith("? syntax error")
    assert replies[8].startswith("? cannot load file: absent.sgf")
    assert replies[9] == "= e6f6"


@pytest.mark.grhino
def test_the_opponent_in_the_manuals_gogui_twogtp_command_takes_a_pass():
    example = re.search(r"^gogui-twogtp .*?(?=```)", read(ROOT / "docs/guis.md"), re.MULTILINE | re.DOTALL)[0]
    words = shlex.split(example.replace("\\\n", ""))
    opponent = words[words.index("-white") + 1]
    commands = ["boardsize 8"] + [
        f"play {'B' if position.mover == 'X' else 'W'} {move.upper()}"
        for position, move in plies_of(FORCED_PASS_GAME + "a7")]
    assert commands[-2] == "play W PASS"
    assert len(lines_with(run(opponent, input="\n".join(commands) + "\n").out, "=")) == len(commands)


def test_reg_genmove_names_the_move_of_genmove_without_playing_it():
    replies = gtp(
        "setboard f5d6", "reg_genmove black", "transcript", "reg_genmove white", "genmove black",
        f"setboard {FORCED_PASS_GAME}", "reg_genmove white")
    assert replies[1] == replies[4]
    assert replies[2] == "= f5d6"
    assert replies[3] == "? move 3: it is black's turn"
    assert replies[6] == "= pass"


def test_cputime_is_in_seconds_and_grows_with_a_search():
    before, _, after = gtp("cputime", "genmove black", "cputime", flags="--book off --nodes 1000000")
    assert float(after[2:]) > float(before[2:])


def test_each_of_goguis_analyses_runs_and_move_values_are_labels_on_the_board():
    ending = f"setboard {EXAMPLE_MOVES[:104]}"
    menu = gtp("gogui-analyze_commands")[0][2:].splitlines()
    assert menu[0] == "gfx/Move Values/gogui-move_values"
    for entry in menu:
        assert gtp(ending, entry.split("/")[2], flags="--depth 8")[1].startswith("=")

    replies = gtp(
        ending, "hint all", "gogui-move_values", f"setboard {FORCED_PASS_GAME}", "gogui-move_values",
        f"setboard {EXAMPLE_MOVES}", "gogui-move_values", flags="--depth 8")
    hints = replies[1][2:].splitlines()
    drawing = replies[2].splitlines()
    assert drawing[0] == f"= COLOR #80e080 {hints[0][:2].upper()}"
    assert drawing[1] == "LABEL" + "".join(f" {hint[:2].upper()} {int(hint.split()[1]):+}" for hint in hints)
    assert drawing[2].startswith(f"TEXT {hints[0][:10]}")
    assert replies[4].startswith("= TEXT pass ")
    assert replies[6] == "= TEXT Black wins by 6"
