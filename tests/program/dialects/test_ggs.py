"""The client is only ever run where it can reach nothing but the test's own server."""
import re
import sys
from pathlib import Path

import pytest

from harness import DATA, ROOT, moves_in, private_network, read, run, write

pytestmark = pytest.mark.ggs

CLIENT = "--login alice --password-file pw --depth 2 --book off"
OFFER = "--offer 8 --clock 1:00 --opponent bob"
RESUMED_GAME = read(DATA / "ggs/resumed.txt")


def against_dialogue(dialogue, flags, status):
    write("dialogue", dialogue)
    # The password is saved as Notepad would.
    write("pw", "\N{BYTE ORDER MARK}open sesame\r\n")
    server = [sys.executable, ROOT / "tests/mock/ggs_server.py", "dialogue"]
    return run(private_network(), server, CLIENT, flags, status=status)


def test_ggs_connects_again_over_a_socket_resumes_its_game_saves_it_and_logs_no_password():
    result = against_dialogue(RESUMED_GAME, f"{OFFER} --matches 1 --log log", status=0)
    assert result.err == ""
    assert "; trying again in 1 s\nLogged in as alice\n" in result.out
    assert result.out.endswith("Match .4: +4.00 against bob\n")
    assert re.findall(r"RE\[([^]]*)", read("ggs.ggf")) == ["?", "+4.000"]
    assert len(moves_in("ggs.ggf")) == 2
    assert "< tell /os ask .17\n" in read("log")
    assert "sesame" not in result.out + read("log")


def test_ggs_saves_the_game_when_it_is_interrupted_and_prints_one_that_it_cannot_save():
    interrupted = RESUMED_GAME.partition("\n!")[0] + "\n^\n< quit\n"
    against_dialogue(interrupted, OFFER, status=130)
    assert "RE[?]" in read("ggs.ggf")
    Path("ggs.ggf").unlink()
    Path("ggs.ggf").symlink_to("/dev/full")
    assert "This game was not saved:\n(;GM[Othello]" in against_dialogue(interrupted, OFFER, status=1).err


def test_ggs_gives_up_on_a_wrong_password_and_on_a_server_that_is_not_there():
    login = "> : Enter login\n< alice\n> : Enter your password.\n< (the password)\n"
    wrong = against_dialogue(login + "> : ERR Password is incorrect.\n", "", status=1)
    assert wrong.err == "outflank: the server refused the login alice: Password is incorrect.\n"
    absent = run(private_network(), "outflank ggs --host 127.0.0.1", CLIENT, status=1)
    assert "cannot connect to 127.0.0.1, port 5000" in absent.err


USUAL = "--host 127.0.0.1 --login alice --password-file pw"


@pytest.mark.parametrize("flags, status, cause", [
    ("--login alice --password-file pw", 2, "--host"),
    ("--host '' --login alice --password-file pw", 2, "--host"),
    ("--host 127.0.0.1 --login 'a b' --password-file pw", 2, "--login"),
    ("--host 127.0.0.1 --login alice --password-file empty", 1, "holds no password"),
    ("--host 127.0.0.1 --login alice --password-file two", 1, "on one line"),
    (f"{USUAL} --types 8,10", 2, "'10'"),
    (f"{USUAL} --offer 8r20", 2, "--offer"),
    (f"{USUAL} --offer 8 --clock 5", 2, "minutes and seconds"),
    (f"{USUAL} --min-time 45:00", 2, "above --max-time"),
    (f"{USUAL} --opponent alice", 2, "another user"),
    (f"{USUAL} --out games.pgn", 2, ".ggf"),
    (f"{USUAL} --out missing/games.ggf", 1, "missing"),
    (f"{USUAL} --log ./ggs.ggf", 2, "the same file"),
    (f"{USUAL} --log pw", 1, "pw"),
])
def test_ggs_has_no_default_host_and_refuses_bad_flags_and_files_before_it_connects(flags, status, cause):
    write("pw", "sesame\n")
    write("two", "sesame\nsesame\n")
    write("empty", "")
    err = run(private_network(), "outflank ggs", flags, status=status).err
    assert cause in err
    assert "sesame" not in err
    assert "cannot connect" not in err
