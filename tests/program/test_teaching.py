"""What the terminal game teaches: rules, reasons, the coach, the review, retrying and resigning."""
import re
from pathlib import Path

import pytest

from harness import EXAMPLE_MOVES, FORCED_PASS_GAME, Terminal, gtp, moves_in, outflank, read

# Black is to move. b7 gives White the corner a8, and b3 is best.
OPENING = "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2"
QUICK = "--move-pause 0 --seed 1 --hash 1 --depth 1 --black.depth 6 --book off"
COACHED = f"--coach on --position {OPENING}"
OFFER = "Take back b7? 'y', or Enter to play on> "
GAME = EXAMPLE_MOVES.lower()


def play(*typed, flags=""):
    return outflank("play", QUICK, flags, input="".join(f"{line}\n" for line in typed)).out


def transcripts(screen):
    return re.findall(r"^(?:[a-h][1-8])+$", screen, re.MULTILINE)


def last_page(screen):
    """The rows from the last command to the prompt after it."""
    return re.split(r"> \w.*\n\n", screen)[-1].splitlines()


@pytest.mark.parametrize("command, flags", [
    ("rules", ""), ("help", ""), ("help retry", ""), ("analyze", f"--position {GAME}"),
    ("analyze", f"--position {GAME} --human none"), ("analyze", f"--position {FORCED_PASS_GAME}a7"),
])
def test_a_page_and_its_prompt_fit_80_by_24(command, flags):
    rows = last_page(play(command, flags=flags))
    assert 10 < len(rows) <= 24 and max(map(len, rows)) < 80
    assert rows[-1].endswith("Enter for the board> ")


def test_enter_after_a_page_brings_back_the_board_and_plays_nothing():
    assert transcripts(play("rules", "", "transcript", flags="--human none --position f5")) == ["f5"]


def test_a_beginner_is_pointed_to_the_rules_and_to_easy_opponents():
    welcome = play()
    for command in ("rules", "level 0", "strategy adaptive", "coach on"):
        assert f"'{command}'" in welcome
    assert "did you mean 'rules'?" in play("rule")


def test_a_hint_has_a_unit_and_a_reason():
    screen = play("hint", "why", flags=f"--position {OPENING}g2h1")
    assert re.search(r"Hint: (..) \(you end about \d+ discs behind, estimate\).\n(It|No simple) ", screen)
    assert re.search(r"Hint: (..) (.*\n)*\1 is a best move", screen)
    assert "in the strategy's own points" in play("hint", flags="--black.strategy sirius")


def test_why_explains_a_legal_move_or_an_earlier_one_and_plays_nothing():
    _, legal, _, last, _, by_square, by_number, reply, transcript = gtp(
        f"setboard {OPENING}", "why b7", "play b7", "why", "play a8", "why B7", "why 17", "why", "transcript",
        flags="--depth 6")
    assert legal == last == by_square == by_number
    assert re.match(r"= b7 is a mistake that costs about \d+ discs.\nIt lets White take the corner a8", legal)
    assert reply.startswith("= a8 is ")
    assert transcript == f"= {OPENING}b7a8"


def test_why_copes_with_the_start_a_pass_and_the_end_and_refuses_what_is_no_move():
    assert "by symmetry" in gtp("why")[0]
    _, passed, after_pass = gtp(f"setboard {FORCED_PASS_GAME}", "why pass", "why a7")
    assert "the pass is forced" in passed and after_pass.startswith("= a7 is ")
    assert "It is the only legal move." in gtp(f"setboard {GAME}", "why")[1]
    assert gtp("why 1", "play f5", "why a1", "why 2", "why z9")[::2] == [
        "? no move has been played", "? move 2, a1: the move flips no disc",
        "? 'z9' is neither a square nor the number of a move"]
    assert "from 1 to 1" in gtp("play f5", "why 2")[1]


def test_in_play_why_is_about_your_own_last_move():
    assert "\nb7 is a mistake" in play("b7", "why", flags=f"--position {OPENING}")


@pytest.mark.parametrize("answer", ["y", "YES", "undo"])
def test_the_coach_offers_to_take_back_a_blunder_and_the_hint_is_then_its_better_move(answer):
    screen = play("b7", answer, "transcript", "hint", flags=COACHED)
    assert "Coach: b7 is a mistake" in screen and "It lets White take the corner a8." in screen
    assert OFFER + answer in screen and "White played" not in screen
    assert transcripts(screen) == [OPENING] == moves_in("config/outflank/last-game.pgn")
    assert re.search(r"Better is (..)(.*\n)*Hint: \1", screen)


@pytest.mark.parametrize("answer", ["", "n"])
def test_the_machine_waits_until_the_coach_is_answered(answer):
    screen = play("b7", "a8", "hint", "transcript", answer, "transcript", flags=COACHED)
    assert screen.count("The coach is waiting") == 2
    waiting, answered = transcripts(screen)
    assert waiting == f"{OPENING}b7" == answered[:-2]


def test_the_coach_is_silent_about_a_good_move_and_unless_it_is_turned_on():
    assert "Coach:" not in play("b3", flags=COACHED)
    assert "Coach:" not in play("b7", flags=f"--position {OPENING}")
    assert "Coach:" not in play("coach off", "b7", flags=COACHED)
    assert "Coach:" in play("coach on", "b7", flags=f"--position {OPENING}")
    assert OFFER not in play("b7", "new", flags=COACHED).splitlines()[-2]


def test_the_review_leads_with_your_three_worst_moves_and_each_can_be_retried_in_turn():
    game = f"{FORCED_PASS_GAME.lower()}a7"
    flags = f"--position {game}"
    rows = last_page(play("analyze", flags=flags))
    listed = re.findall(r"^Move (\d+): +(..) cost (?:about )?(\d+) discs", "\n".join(rows), re.MULTILINE)
    table = [line.split() for line in play("analyze all", flags=flags).splitlines() if "  black  " in line]
    worst = sorted(table, key=lambda row: -float(row[5]))[:3]
    assert rows[0] == "Your worst moves:"
    assert listed == [(row[0], row[2], str(int(float(row[5]) + 0.5))) for row in worst]

    numbers = sorted(int(number) for number, _, _ in listed)
    typed = [line for number in numbers for line in (f"retry {number}", "transcript")]
    assert transcripts(play("analyze", *typed, flags=flags)) == [game[:2 * (n - 1)] for n in numbers]


def test_retry_counts_no_passes_and_a_bad_number_changes_nothing():
    game = f"{FORCED_PASS_GAME}a7"
    screen = play(
        "retry 0", "retry 99", "retry x", "retry", "transcript", f"retry {len(game) // 2}", "transcript",
        flags=f"--position {game} --human none")
    assert screen.count("cannot retry") == 3 and "the form is 'retry N'" in screen
    assert transcripts(screen) == [game, FORCED_PASS_GAME]
    assert screen.endswith("Black to move; press Enter> \n")


def test_a_resignation_ends_the_game_is_saved_and_can_be_taken_back():
    screen = play("resign", "b3", "transcript", "save game.pgn", flags=f"--position {OPENING}")
    assert "Black resigns, and White wins." in screen and "the game is over" in screen
    assert transcripts(screen) == [OPENING]
    assert '[Termination "resignation"]' in read("game.pgn") and '[Result "0-64"]' in read("game.pgn")

    screen = play("resume", "undo", "b3")
    assert "to see your last game again" in screen and "Black resigns" in screen
    assert "The resignation is taken back." in screen and "White played" in screen
    assert "White played" in play("load game.pgn", "b3")


def test_on_a_terminal_of_80_by_24_the_coach_speaks_beside_the_board():
    with Terminal("outflank play", QUICK, COACHED) as terminal:
        terminal.watch_until(lambda screen: "to move>" in screen)
        terminal.type("b7\r")
        terminal.watch_until(lambda screen: OFFER in screen)
        rows = re.sub(r"\x1b\[[\d;]*m", "", terminal.screen.split("\x1b[H\x1b[J")[-1]).splitlines()
        terminal.type("quit\r")
    assert len(rows) <= 24 and max(map(len, rows)) < 80
    assert re.fullmatch(r"  [-+]+   Coach: b7 is a mistake .*", rows[1])


@pytest.mark.parametrize("file", ["x.foo", "x.json"])
def test_save_refuses_an_extension_of_no_format_unless_a_transcript_is_asked_for(file):
    assert f"the extension '{Path(file).suffix}'" in gtp("play f5", f"save {file}")[1]
    assert not Path(file).exists()
    assert gtp("play f5", f"save transcript {file}", "save bare", "save X.TXT") == ["="] * 4
    assert read(file) == read("bare") == read("X.TXT") == "f5\n"
