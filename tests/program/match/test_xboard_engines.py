import pytest

from harness import moves_in, read
from harness.matches import match


def test_outflank_plays_the_same_games_through_xboards_protocol_as_from_inside_passes_and_all():
    job = "--games 12 --seed 2 --openings random:40 --player vega --player"
    match(job, "ab-diff,depth=3 --out inside")
    outside = "'command=outflank --strategy ab-diff,protocol=xboard,depth=3'"
    result = match(job, outside, "--out outside --log log")
    assert result.out.startswith("vega against Outflank ")
    assert moves_in("outside") == moves_in("inside")
    assert "< usermove @@@@\n" in read("log")


def game_with_mock(features, answer, fields, status=0):
    """Plays an engine that has these features, and gives this answer to `go`."""
    return match(
        f"--player command=xboard_fixed.sh,protocol=xboard,{fields} --player max-diff",
        "--games 1 --openings none --log log", env={"MOCK_FEATURES": features, "MOCK_ANSWER": answer},
        status=status)


@pytest.mark.parametrize("features, answer, limit, commands", [
    ("setboard=1", "move P@f5", "clock=90.5+2",
     ["level 0 1:30 2\n", "setboard 8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\n", "time 9050\n", "otim ", "P@f"]),
    ('setboard=1 myname="Edax 4.6"', "resign", "clock=90+2", ["level 0 1:30 0\n"]),
    ("setboard=1", "resign", "move-time=0.25", ["st 0.250\n"]),
])
def test_an_xboard_engine_is_given_its_limits_and_edax_no_increment(features, answer, limit, commands):
    game_with_mock(features, answer, limit)
    for command in commands:
        assert f"< {command}" in read("log")


@pytest.mark.parametrize("answer, reason", [
    ("0-1 {White resigns}", "resignation"), ("move e2e4", "illegal-move"), ("Illegal move: P@f6", "protocol"),
])
def test_an_xboard_engines_faults_have_their_own_reasons(answer, reason):
    assert f"({reason})" in game_with_mock("setboard=1", answer, "depth=1").err


@pytest.mark.parametrize("features, cause", [
    ("ping=0", "lacks the feature setboard=1"), ('variants="normal"', "does not play reversi"),
])
def test_an_xboard_engine_that_cannot_play_is_refused(features, cause):
    assert cause in game_with_mock(features, "", "depth=1", status=1).err
