import os

from harness import gtp, has_contents, outflank, read, refused, start, wait_until, write
from harness.matches import match


def test_an_evolution_that_is_killed_and_resumed_on_other_threads_ends_as_an_unbroken_one():
    write("run.ini", (
        "terminals = lookahead\npopulation = 24\ngames = 8\ngenerations = 30\njudging-games = 50\n"
        "opponent = random\nopponent = squares\n"))
    assert "in 50 fresh games" in outflank("evolve --config run.ini --out whole --threads 1").out
    with start("evolve --config run.ini --out broken --generations 99999"):
        wait_until(lambda: os.path.exists("broken/checkpoint"))
    last = 30 + (read("broken/stats.csv").count("\n") if has_contents("broken/stats.csv") else 0)
    whole = outflank("evolve --resume --out whole --threads 1 --generations", last)
    broken = outflank("evolve --resume --out broken --threads 3 --generations", last)
    assert whole.out == broken.out
    for file in ("best.txt", "best.svg", "fitness.svg", "stats.csv"):
        assert read(f"whole/{file}") == read(f"broken/{file}")
    uses = "uses_black,uses_white,uses_x,uses_y,uses_10,uses_next_board_value"
    assert f"worst_depth,variety,{uses}" in read("whole/stats.csv").splitlines()[0]
    assert "estimate 1" in outflank("hint --position f5 --strategy evolved:whole/best.txt").out
    refused("evolve --out whole", saying="this run has other parameters")


def test_evolution_learns_and_a_match_agrees_with_its_judgement():
    job = "evolve --terminals domain --population 60 --generations 8 --games 40 --judging-games 400 --out run"
    assert outflank(job, "--json").json["score"] > 0.75
    report = match("--player evolved:run/best.txt --player random --games 400 --seed 1 --json")
    assert report.json["score"] > 0.75


def test_a_set_of_terminals_is_known_in_either_case_and_a_wrong_one_is_told_the_choices():
    job = "evolve --population 2 --generations 1 --games 1 --judging-games 1"
    assert "in 1 fresh games" in outflank(job, "--terminals DOMAIN --out a").out
    choices = "give general, lookahead, domain or a list: 'domian'"
    refused(job, "--terminals domian --out b", status=2, saying=choices)


def test_a_bad_parameter_in_a_file_is_refused_with_its_line():
    write("a.ini", "population = 1\n")
    refused("evolve --config a.ini --out a", saying="a.ini: line 1: population: '1'")


def test_a_formula_is_a_strategy_whose_first_best_move_wins():
    assert gtp(
        "strategy formula:10 / (white + y)", "hint 2", "strategy formula:1", "genmove b",
        "strategy formula:x+", "strategy squares:none",
    ) == [
        "=", "= d3 2.50 estimate 1 d3\nc4 2 estimate 1 c4", "=", "= D3",
        "? strategy: formula: position 3: expected a terminal such as black, white, x or y, a number or '(', "
        "not the end",
        "? strategy: none: No such file or directory"]
