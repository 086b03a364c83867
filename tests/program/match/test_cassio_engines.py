from harness import read
from harness.matches import ggf_moves, match


def test_outflank_plays_through_cassios_protocol_to_a_depth_or_on_a_clock():
    def report(limit):
        return match(
            "--games 2 --seed 1 --openings random:30 --margin 1000 --log log --json --player random",
            f"--player command=outflank,protocol=cassio,{limit}").json

    fixed = report("depth=6")
    assert (fixed["wins"], fixed["draws"], fixed["losses"]) == (0, 0, 2)
    assert fixed["players"][0] == "random" and fixed["players"][1].startswith("Outflank ")
    assert " -64 64 6 73\n" in read("log")
    assert " -64 64 100\n" in read("log")
    assert report("clock=0.2")["forfeits"] == [0, 0]


def test_a_search_that_outlasts_its_time_is_stopped_and_the_move_of_the_one_before_it_is_played():
    result = match(
        "--player command=cassio_depth_one.sh,protocol=cassio,move-time=0.5 --player max-diff",
        "--games 1 --openings none --out m")
    assert ggf_moves(read("m"))[0].startswith("F5/1.00/")
    assert "Script forfeits (illegal-move)" in result.err
