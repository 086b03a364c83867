"""`hint` on a pipe whose sender waits for each answer."""

import json

from harness import start

HINT = "hint --depth 1 --book off --json"


def answer(process):
    """The next answer, past any notes on stderr."""
    while not (line := process.read()).startswith("{"):
        assert line.startswith("outflank: stdin: ")
    return json.loads(line)


def test_prose_on_the_second_line_gets_an_answer():
    with start(HINT) as hint:
        for number, line in enumerate(["f5", "hello there", "f5d6"], 1):
            hint.send(line)
            reply = answer(hint)
            assert (reply["line"], "error" in reply) == (number, number == 2)


def test_an_answer_does_not_wait_for_the_position_after_a_comment_or_a_title():
    with start(HINT) as hint:
        hint.send("My openings\nf5\nf5d6")
        assert [answer(hint)["line"] for _ in range(2)] == [2, 3]
        hint.send("f5f6\n\n# a comment\nGame A1, table 4\nResult: 1-0")
        assert answer(hint)["line"] == 4
        hint.send("f5f4")
        assert answer(hint)["line"] == 9
