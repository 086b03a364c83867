import json
import os
import re
import sqlite3
import struct
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from harness import code_blocks, core_count, outflank, private_network, refused, run, wait_until, write
from harness.othello import Position, position_after
from harness.server import Server


def test_the_manuals_bot_plays_a_whole_game_with_one_request_for_each_move():
    [bot] = code_blocks("docs/server.md", "python")
    assert len(bot.splitlines()) < 20
    with Server("--threads 1") as server:
        url = f"http://127.0.0.1:{server.port}"
        result = run([sys.executable, "-", url], input=bot, env={"no_proxy": "*"})
        counts = re.findall(r'requests_total{op="(\w+)",outcome="(\w+)"} (\d+)', server.get("/metrics"))
    discs = sum(map(int, re.fullmatch(r"Black (\d+), White (\d+)\n", result.out).groups()))
    assert [count[:2] for count in counts] == [("move", "answered"), ("play", "answered")]
    whites, blacks = (int(count[2]) for count in counts)
    # The sides take turns, and a turn either adds a disc or is a forced pass.
    assert blacks - whites in (0, 1)
    assert discs - 4 <= blacks + whites < 2 * (discs - 4)


def test_a_fault_of_the_database_has_its_own_status_and_does_not_show_the_servers_folders():
    def check(target, status, cause):
        response = server.ask(target).getresponse()
        error = json.load(response)["error"]
        assert response.status == status and cause in error and os.getcwd() not in error

    with Server("--database games.db") as server:
        check("/v1/games", 400, "there is no game database")
        outflank("db import - --database games.db", input="f5d6\n")
        assert json.loads(server.get("/v1/games"))["games"] == 1
        check("/v1/games?player=Nobody", 400, "no player 'Nobody'")
        with closing(sqlite3.connect("games.db")) as other:
            other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            check("/v1/games", 503, "locked")
        write("games.db", "not a database")
        check("/v1/games?player=Nobody", 500, "not a database")


def test_a_server_has_a_worker_for_each_core_that_it_may_use_and_they_share_the_table():
    def check_workers(count, flags="", **options):
        with Server(flags, **options) as server:
            assert f"outflank_workers {count}" in server.get("/metrics").splitlines()

    check_workers(core_count())
    write("one.ini", "threads = 1\n")
    check_workers(1, "--config one.ini")
    check_workers(1, preexec_fn=lambda: os.sched_setaffinity(0, [max(os.sched_getaffinity(0))]))
    with Server("--hash 1024") as server:
        assert f"more than the {1024 // core_count()} that" in server.get("/v1/hint?hash=1025")


def test_a_failure_inside_the_server_is_a_500_with_its_cause():
    # A book of more than 65,536 entries is read in blocks, so its damage is found only by a request.
    random = Random(1)
    boards = [Position("".join(random.choices("XO-", k=27)) + "OX------XO" + "-" * 27) for _ in range(66_000)]
    entries = "".join(f"{board}; depth=1\n" for board in [*boards, position_after("f5d6")])
    outflank("book import - --standalone --out book", input=entries)
    book = bytearray(Path("book").read_bytes())
    key = struct.pack("<QQ", *position_after("f5d6").key())
    book[book.rindex(key) + len(key)] ^= 1
    write("book", bytes(book))

    with Server("--book book") as server:
        response = server.ask("/v1/hint?depth=1&position=f5d6").getresponse()
        assert response.status == 500
        assert "damaged" in json.load(response)["error"]
        assert "Retry-After" not in response.headers
        assert 'outcome="failed"} 1' in server.get("/metrics")


def test_serve_names_its_port_outlives_that_pipe_and_answers_its_request_at_sigterm():
    write("token", "\N{BYTE ORDER MARK}secret\r\n")
    with Server("--token-file token", token="secret") as server:
        server.stdout.close()
        assert server.address == "listening on http://127.0.0.1"
        refused("serve --port", server.port, saying="outflank: cannot listen on http:")
        endless = server.ask("/v1/solve")
        wait_until(lambda: "running 1" in server.get("/metrics"))
        server.terminate()
        assert json.load(endless.getresponse())["stopped"] is True
        assert server.wait() == 0


@pytest.mark.parametrize("flags, cause", [
    ("--host 0.0.0.0", "needs --token-file"),
    ("--host engine", "not an IP address"),
    ("--token-file /dev/null", "holds no token"),
    ("--allow-origin page.test", "not an origin"),
])
def test_serve_refuses_to_start_without_what_it_needs(flags, cause):
    result = run(private_network(), "outflank serve --port 0", flags, timeout=60, status=None)
    assert result.status in (1, 2)
    assert cause in result.err
