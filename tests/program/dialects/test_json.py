import json
from random import Random

import pytest

from harness import EXAMPLE_MOVES, outflank, refused
from harness.othello import FORCED_PASS_GAME, SQUARES, plies_of, random_game


def test_a_first_line_that_starts_with_a_brace_selects_json_and_every_line_is_answered_before_the_end():
    requests = '\N{BYTE ORDER MARK}\r\n {"id":1}\r\n\r\ngenmove black\n{"id":2,"op":"move"}'
    replies = outflank("--depth 6 --threads 2 --book off", input=requests).records
    refusal, hint, move = sorted(replies, key=lambda reply: reply.get("id", 0))
    assert refusal["error"].startswith("the request is not JSON")
    assert list(hint)[:2] == ["id", "board"] and hint["moves"][0]["depth"] == 6
    assert list(move)[:2] == ["id", "move"]
    assert (hint["id"], move["id"]) == (1, 2)
    assert "not JSON" in outflank("--protocol json", input="name\n").json["error"]


@pytest.mark.parametrize("op, flags", [
    ("hint", "--depth 3"), ("solve", "--threads 1"), ("analyze", "--depth 3"),
])
def test_a_request_gives_what_the_subcommand_of_the_same_name_does(op, flags):
    def fields(result):
        assert '"pv"' in result.out
        return [(name, value) for name, value in result.json.items() if name not in ("line", "seconds")]

    position = EXAMPLE_MOVES[:92]
    by_request = outflank("--depth 3", input=json.dumps({"op": op, "position": position}))
    assert fields(by_request) == fields(outflank(op, "- --json", flags, input=position))


def test_every_turn_of_a_game_is_what_the_rules_say():
    plies = list(plies_of(random_game(Random(1), FORCED_PASS_GAME)))
    requests = [json.dumps({"op": "play", "position": str(before), "move": move}) for before, move in plies]
    turns = outflank(input="\n".join(requests)).records
    for (before, move), turn in zip(plies, turns, strict=True):
        after = before.after(move)
        changes = zip(SQUARES, before.cells, after.cells)
        assert turn == {
            "move": move, "board": str(after),
            "flipped": [square for square, old, new in changes if old not in ("-", new)],
            "discs": [after.cells.count("X"), after.cells.count("O")],
            "legal": ["pass"] if after.must_pass() else after.moves(),
            "over": after.is_over(),
        } | ({"score": after.final_score()} if after.is_over() else {})
    assert turns[-1]["over"] and any(turn["move"] == "pass" for turn in turns)


def test_book_gives_what_book_show_does():
    def book(position):
        return outflank(input=json.dumps({"op": "book", "position": position})).json["moves"]

    shown = [line.split() for line in outflank("book show Tiger").lines]
    assert [(move["move"], move["score"], move["kind"], move["pv"]) for move in book("Tiger")] == [
        (words[0], float(words[1]), words[2], words[4:]) for words in shown]
    assert book(EXAMPLE_MOVES[:100]) == []


@pytest.mark.parametrize("filters", [{}, {"player": "ann", "as": "black", "years": "2020-"}, {"years": 2019}])
def test_games_gives_what_db_show_does(filters):
    outflank("db import -", input="black,white,date,moves\nAnn,Ben,2019,f5d6c3\nAnn,Cy,2022,f5f6e6\n")
    reply = outflank(input=json.dumps({"op": "games", "position": "f5"} | filters)).json
    assert reply["games"] == (1 if filters else 2)
    flags = [f"--{name}={value}" for name, value in filters.items()]
    assert reply == outflank("db show f5 --json", flags).json


def test_cancel_all_cuts_short_the_searches_that_run_and_those_that_wait():
    replies = outflank("--threads 1", input='{"op":"solve"}\n' * 3 + '{"op":"cancel_all"}\n').records
    replies.remove({"cancelled": 3})
    assert [reply["stopped"] for reply in replies] == [True] * 3


def test_cancel_reaches_a_search_that_would_never_end_and_too_long_a_line_is_only_refused():
    requests = ['{"id":1,"op":"solve"}', "x" * 2_000_000, '{"op":"cancel","target":1}']
    replies = outflank(input="\n".join(requests) + "\n").records
    assert any("at most 1048576 bytes" in reply.get("error", "") for reply in replies)
    assert {"cancelled": True} in replies
    assert any(reply.get("stopped") for reply in replies)


def test_a_reply_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full:
        refused("--depth 1", input="{}\n", stdout=full, saying="cannot write the output")
