import json

import pytest

from harness import EXAMPLE_MOVES, outflank, refused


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


def test_cancel_reaches_a_search_that_would_never_end_and_too_long_a_line_is_only_refused():
    requests = ['{"id":1,"op":"solve"}', "x" * 2_000_000, '{"op":"cancel","target":1}']
    replies = outflank(input="\n".join(requests) + "\n").records
    assert any("at most 1048576 bytes" in reply.get("error", "") for reply in replies)
    assert {"cancelled": True} in replies
    assert any(reply.get("stopped") for reply in replies)


def test_a_reply_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full:
        refused("--depth 1", input="{}\n", stdout=full, saying="cannot write the output")
