import re
import time

import pytest

from harness import EXAMPLE_MOVES, FORCED_PASS_GAME, Process, dialogue, outflank, start, write
from harness.othello import Position, position_after

# Black takes the last white disc with f4.
BEFORE_WIPE_OUT = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3"]


class XBoardHost(Process):
    def __init__(self):
        super().__init__("outflank -xboard --book off --hash 1 --depth 2")

    def ask(self, *commands):
        """The replies to all of these commands. Each is done before the next is sent."""
        replies = []
        for command in commands:
            self.send(command, "ping 0")
            replies += iter(self.read, "pong 0")
        return replies

    def take_back_everything(self):
        """Returns how many plies the game had."""
        self.ask("force")
        return next(plies for plies in range(200) if self.ask("undo"))


@pytest.fixture
def host():
    with XBoardHost() as host:
        yield host


def setboard(transcript):
    position = position_after(transcript)
    rows = "/".join(position.cells[start:start + 8] for start in range(56, -1, -8))
    rows = re.sub("-+", lambda gap: str(len(gap[0])), rows).replace("X", "p").replace("O", "P")
    return f"setboard {rows} {'b' if position.mover == 'X' else 'w'} - - 0 1"


def test_othellotks_own_dialogue_gets_a_legal_move_wherever_it_waited_for_one_and_nothing_else(host):
    position = Position()
    replies = []
    moves = 0
    for line in dialogue("othellotk-game"):
        if line.startswith("> "):
            assert not replies
            replies = host.ask(line[2:])
            if move := re.fullmatch(r"> (?:usermove )?(?:P@)?([a-h][1-8]|@@@@)", line):
                position = position.after(move[1])
        elif line.startswith("< move "):
            # OthelloTk reads the move from the eighth character on.
            assert replies[0].startswith("move ")
            assert replies[0][7:] in (position.moves() or ["@@"])
            # The recorded move takes its place, so that the rest of the dialogue stays legal.
            replies = host.ask("force", "undo", line[7:])
            position = position.after(line[7:].removeprefix("P@"))
            assert position.mover == "X"
            host.ask("playother")
            moves += 1
        elif line.startswith("< "):
            assert replies.pop(0).split()[0] == line.split()[1]
    assert moves == 28


@pytest.mark.parametrize("flags", [
    "-xboard -n 1", "-xboard -n 1 option-file /absent/edax.ini", "--protocol xboard", "",
])
def test_xboard_mode_is_chosen_by_edaxs_arguments_by_the_protocol_flag_or_by_protover(flags):
    features, setup, pong = outflank(flags, input="protover 2\nvariant reversi\nping 7\n").lines
    for feature in (" setboard=1 ", " ping=1 ", " colors=0 ", ' variants="reversi" '):
        assert feature in features
    assert features.startswith("feature ") and features.endswith(" done=1")
    assert setup == "setup (P.....p.....) 8/8/8/3Pp3/3pP3/8/8/8 w - - 0 1"
    assert pong == "pong 7"


def test_xboard_mode_is_chosen_by_its_name_on_the_first_line():
    assert outflank(input="xboard\nping 1\n").out == "pong 1\n"


def test_after_new_the_engine_answers_white_and_a_move_may_be_spelled_in_each_way(host):
    for move in ("usermove P@f5", "usermove f5", "P@f5", "F5"):
        [reply] = host.ask("new", move)
        assert reply in ("move P@d6", "move P@f6", "move P@f4")
        # The engine has played the move that it names, and no more.
        square = reply[-2:]
        assert host.ask(square) == [f"Illegal move (move 3, {square}: the square is occupied): {square}"]
    assert host.ask("new", "force", "f5", "d6") == []
    assert host.ask("hint")[0].startswith("Hint:P@c")


def test_a_game_ends_with_the_result_where_1_0_is_a_win_for_white(host):
    assert host.ask("new", "force", *BEFORE_WIPE_OUT, "go") == ["move P@f4", "1-0 {White wins 13-0}"]
    assert host.ask(setboard(""), "force", *BEFORE_WIPE_OUT, "f4") == ["0-1 {Black wins 13-0}"]
    assert host.ask("setboard 8/8/8/8/8/8/8/p6P w - - 0 1", "go") == ["1/2-1/2 {Draw 1-1}"]


def test_both_sides_pass_with_four_at_signs_and_the_user_cannot_make_the_engines_move_instead(host):
    assert host.ask(setboard(FORCED_PASS_GAME), "go") == ["move @@@@"]
    assert host.ask(setboard(FORCED_PASS_GAME), "playother", "a7")[0].startswith("Illegal move")
    assert host.ask("usermove @@@@")[0].startswith("move P@")


def test_remove_takes_back_a_move_of_each_side_or_only_the_users_if_that_ended_the_game(host):
    assert len(host.ask("new", "f5", "remove")) == 1
    assert host.take_back_everything() == 0
    assert len(host.ask("force", *BEFORE_WIPE_OUT, "playother", "f4", "remove")) == 1
    assert host.take_back_everything() == 8


@pytest.mark.parametrize("command, refusal", [
    ("usermove a1", "Illegal move (move 2, a1: the move flips no disc): a1"),
    ("P@f5", "Illegal move (move 2, f5: the square is occupied): P@f5"),
    ("@@@@", "Illegal move (move 2, pass: a pass is allowed only"),
    ("z9", "Illegal move (not a square"),
    ("dance", "Error (unknown command): dance"),
    ("remove", "Error (there are too few moves"),
    ("variant suicide", "Error (the only variant is reversi)"),
    ("level 40", "Error (the form is"),
    ("sd 0", "Error ("),
    ("st soon", "Error ("),
])
def test_a_bad_xboard_command_is_refused_with_its_cause_and_the_game_stays(host, command, refusal):
    assert host.ask("new", "force", "f5", command)[0].startswith(refusal)
    assert host.take_back_everything() == 1


@pytest.mark.parametrize("cure", ["new", "setboard 8/8/8/3pP3/3Pp3/8/8/8 w"])
def test_after_a_refused_setboard_nothing_is_played_until_there_is_a_new_position(host, cure):
    [refusal] = host.ask("new", "force", "f5", "setboard 8/8/k7 w")
    assert refusal.startswith("tellusererror Illegal position: 'k' is not")
    [refusal] = host.ask("usermove d6")
    assert refusal.startswith("Illegal move (the last setboard was refused")
    for command in ("go", "playother", "hint", "undo", "remove"):
        [refusal] = host.ask(command)
        assert refusal.startswith("Error (the last setboard was refused")
    assert host.ask(cure, "go")[0].startswith("move P@")


def test_after_post_each_iteration_is_a_line_of_depth_hundredths_of_a_disc_time_nodes_and_moves(host):
    game = EXAMPLE_MOVES[:116]
    *_, iteration, move = host.ask(setboard(game), "post", "go")
    words = iteration.split()
    assert words[:2] == ["2", str(100 * position_after(game).solve())]
    assert move == f"move P@{words[4]}"
    assert len(host.ask("nopost", "new", "go")) == 1


def test_a_question_mark_brings_the_move_at_once_and_a_new_game_in_mid_search_gets_no_stale_move():
    with start("-xboard --book off") as engine:
        engine.send("new", "post", "sd 60", "go", "?")
        assert engine.read_until("move")[-1].startswith("move P@")
        engine.send("go")
        assert engine.read()[0].isdigit()
        time.sleep(0.15)
        engine.send(setboard(""), "force", "ping 1")
        assert not any("move" in line for line in engine.read_until("pong"))
        engine.send("nopost", "sd 1", "go")
        assert engine.read().startswith("move P@")


def test_analysis_follows_the_moves_answers_a_poll_and_ends_with_exit():
    with start("-xboard") as engine:
        engine.send("new", "analyze")
        assert engine.read().startswith("3 ")
        engine.send(".")
        assert engine.read_until("stat01: ")[-1].endswith(" 0 4")
        engine.send("usermove f5", "ping 1")
        engine.read_until("pong")
        assert engine.read().split()[4] in ("d6", "f6", "f4")
        engine.send("exit", "ping 2")
        engine.read_until("pong")
        engine.send(".", "ping 3")
        assert engine.read() == "pong 3"


def test_a_book_that_cannot_be_read_is_told_to_xboards_user_and_the_engine_still_moves():
    write("config/outflank/own.book", "junk\n")
    error, move = outflank("-xboard", input="sd 2\ngo\n").lines
    assert error.startswith("tellusererror ") and "own.book" in error
    assert move.startswith("move P@")
