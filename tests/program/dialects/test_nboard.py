import re

import pytest

from harness import EXAMPLE_MOVES, Process, dialogue, gtp, lines_with, outflank, start, write
from harness.othello import Position, plies_of, position_after

MOVE = "([A-H][1-8]|PA)"
LINE = f"{MOVE}(-{MOVE})*"
SECONDS = r"\d+\.\d+"
SCORE = f"-?{SECONDS}"

# Stricter than NBoard's own parser, which opens a dialog, or misreads, on anything else.
GRAMMAR = re.compile("|".join([
    f"=== {MOVE}/{SCORE}/{SECONDS}",
    rf"search {LINE} {SCORE} 0 (100%W?|\d\d%|\d\d?)",
    rf"book {LINE} {SCORE} \d+ \d+",
    rf"nodestats \d+ {SECONDS}",
    rf"analysis \d+ {SCORE}",
    "status( [ -~]*)?",
    r"set myname \w+",
    r"pong -?\d+",
    "learned",
]), re.ASCII)


class NBoardHost(Process):
    """Talks as NBoard does, with stderr merged, and checks the grammar of every line."""

    def __init__(self, flags):
        super().__init__("outflank", flags)
        self.send("nboard 2")

    def read(self):
        line = super().read()
        assert GRAMMAR.fullmatch(line)
        return line

    def ask(self, command):
        """Sends a command, and waits for its whole reply if it has one."""
        self.send(command)
        if command.startswith("ping"):
            return self.read_until(command.replace("ping", "pong"))
        if command.startswith("hint"):
            return [*iter(self.read, "status"), "status"]
        last = {"go": "===", "analyze": "analysis 0 ", "learn": "learned"}.get(command)
        return self.read_until(last) if last else []


def set_game(transcript, more=""):
    moves = "".join(
        f"{'B' if position.mover == 'X' else 'W'}[{move[:2].upper()}]"
        for position, move in plies_of(transcript))
    return f"set game (;GM[Othello]TY[8]BO[8 {str(Position()).replace('X', '*')}]{moves}{more};)"


@pytest.mark.parametrize("line", [
    "=== F5/2.00/", "=== F5/2.00/1e-05", "search F5 D6 1.25 0 12", "search F5 inf 0 12",
    "search F5 1.25 0 24@73%", "nodestats 1000", "book loaded", "set depth 5", "status thinking…", "pong",
])
def test_the_grammar_refuses_what_breaks_nboard(line):
    assert not GRAMMAR.fullmatch(line)


@pytest.mark.parametrize("name, expected", [
    ("human-game", "search "), ("forced-pass", "=== PA/"), ("german-locale", "search "),
])
def test_nboards_own_dialogues_get_well_formed_replies_and_no_refusal(name, expected):
    commands = [line[2:] for line in dialogue(f"nboard-{name}") if line.startswith("> ")]
    with NBoardHost("--book off") as host:
        replies = [reply for command in commands for reply in host.ask(command)]
    assert not any("error" in reply for reply in replies)
    assert any(reply.startswith(expected) for reply in replies)


def test_every_kind_of_line_that_nboard_mode_prints_fits_the_grammar():
    commands = []
    for setting in (
        "depth 9", "exact-empties 0", "wld-empties 0", "strategy ab-diff", "strategy random",
        "strategy sirius",
    ):
        commands.append(f"set {setting}")
        for plies in (0, 44, 52, 60):
            commands += [set_game(EXAMPLE_MOVES[:2 * plies]), "hint 3", "go"]
        commands.append("set depth 8")
    commands += [
        "set depth 2", "analyze", "set game (;B[F5];)", "learn", "set depth 0", "set café …", "move Z9",
        "move A1", "set game (;BO[10 -];)", "set game search", "hint x", "set contempt ?", "book loaded",
        "ping 3"]
    with NBoardHost("--log /dev/null") as host:
        seen = "".join(f"{reply}\n" for command in commands for reply in host.ask(command))
    for part in (
        " 100%\n", " 100%W\n", " 99%\n", "\nbook ", "=== PA", "analysis 60 6.00", "learned",
        "status error: depth", "board size",
    ):
        assert part in seen


def test_go_does_not_play_its_move_and_a_game_that_ends_on_a_pass_has_the_other_side_to_move():
    with NBoardHost("--depth 2") as host:
        host.send(set_game("d3c3b3b2f5a3a1c1", "B[PA//3.1]"))
        move = host.ask("go")[-1][:6]
        assert move in ("=== E3", "=== F6")
        assert host.ask("go")[-1].startswith(move)


def test_nboard_mode_plays_a_whole_game():
    with NBoardHost("--depth 4") as host:
        position = Position()
        while not position.is_over():
            move = host.ask("go")[-1][4:6]
            position = position.after(move)
            host.send(f"move {move}")
        assert host.ask("ping 1") == ["pong 1"]


def test_a_ping_ends_a_search_that_would_never_end_whose_hint_still_closes():
    with NBoardHost("--depth 60 --book off") as host:
        host.send("hint 64")
        host.read_until("nodestats")
        assert host.ask("ping 9")[-2] == "status"


def test_the_protocol_flag_chooses_the_dialect_whatever_the_first_line_is():
    assert outflank("--protocol nboard", input="ping 4\n").out == "pong 4\n"
    assert outflank("--protocol gtp", input="nboard 2\n").out == "? unknown command\n\n"
    outflank("--protocol uci", status=2)


def test_outside_nboard_contempt_is_in_hundredths_of_a_disc():
    assert gtp("set contempt 100", "get contempt")[1] == "= 100"


def test_a_go_that_fails_still_moves_and_its_cause_stays_on_the_status_line(own_folder):
    book = own_folder / "config/outflank/own.book"
    write(book, "not a book")
    with NBoardHost("--depth 2") as host:
        host.send("move F5")
        lines = host.ask("go")
        assert lines[-1][4:6].lower() in position_after("f5").moves()
        assert any(line.startswith(f"status error: {book}: ") for line in lines)
        host.ask("hint 1")
        assert host.ask("ping 1")[0].startswith("status error: own.book: ")
        book.unlink()
        assert not any("error" in line for line in host.ask("go"))
        assert host.ask("ping 2") == ["pong 2"]


def test_a_status_says_what_a_search_is_for_and_is_cleared_before_the_last_line_of_its_reply():
    with NBoardHost("--depth 2 --book off") as host:
        def statuses(command):
            return [line for line in host.ask(command) if line.startswith("status")]

        host.send("move F5")
        host.ask("ping 1")
        assert statuses("go") == ["status Thinking", "status"]
        assert statuses("hint 2") == ["status Analyzing", "status"]
        assert statuses("analyze") == [
            "status Analyzing the game", "status Analyzing the game: 50%", "status"]
        host.send("set depth 60", "analyze")
        assert statuses("ping 2") == ["status Analyzing the game", "status"]


def test_after_a_refused_game_nothing_is_answered_for_the_old_board():
    refused = "nboard 2\nset game (;B[F5];)\nset game (;B[A1];)\nhint 1\ngo\n"
    out = outflank("--depth 1 --book off", input=refused).out
    assert "status error: there is no game" in out
    assert "===" not in out and "search" not in out
    assert "=== " in outflank("--depth 1", input=refused + "set game (;B[F5];)\ngo\n").out


def test_learn_says_so_when_a_level_has_turned_the_book_off():
    assert outflank("--level 2", pipe="nboard 2\nset game (;B[F5];)\nlearn\n").lines == [
        "set myname Outflank", "learned", "status Not learned: the book is off"]


def test_learn_says_what_it_is_doing_and_a_window_that_closes_meanwhile_does_not_lose_the_game():
    with start() as engine:
        # The game is so lopsided that the embedded book does not follow it.
        engine.send("nboard 2", "set depth 36", "set game (;B[F5]W[F6]B[F7]W[G7]B[H7]W[H8];)", "learn")
        engine.stdin.close()
        lines = [engine.read() for _ in range(3)]
        engine.stdout.close()
        engine.wait()
    assert lines == ["set myname Outflank", "status Learning", "status Saved; learning: 0%"]
    assert len(lines_with(outflank("book export").out, "games=1")) == 7
    assert re.match(r"= h8 \S+ book 8 ", gtp("setboard f5f6f7g7h7", "book show", flags="")[1])
