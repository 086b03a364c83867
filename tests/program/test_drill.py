from harness import EXAMPLE_MOVES, lines_with, outflank, write
from harness.matches import match


def test_a_drill_checks_each_answer_shows_the_best_line_and_keeps_the_score():
    problem = EXAMPLE_MOVES[:96]
    best, *_, worst = outflank("solve --moves all --json --position", problem).json["moves"]
    lost = best["score"] - worst["score"]
    write("list", f"{problem}\n{EXAMPLE_MOVES}\n{problem}\nf5\n")
    result = outflank("drill list", input=f"d4\n{best['move'].upper()}\n{worst['move']}\nskip\n", status=None)
    assert "Type one of " in result.out
    assert f"Right.\n{best['move']} scores {best['score']:+}: {best['move']} " in result.out
    assert f"which loses {lost}." in result.out
    assert result.lines[-1] == "That was the last one."
    assert result.lines[-2].endswith(f"Score: 1 of 3 right, {lost} discs lost.")
    assert "game 4: it has 59 empties" in result.err


def test_a_drill_of_mistakes_asks_just_where_the_analysis_finds_that_players_losses():
    def count_in_drill(text, arguments):
        return len(lines_with(outflank("drill --empties 10", arguments, pipe="skip\n" * 100).out, text))

    match("--player random --player vega --games 2 --seed 1 --out m.ggf")
    outflank("db import m.ggf")
    mistakes = 0
    for review in outflank("analyze m.ggf --depth 1 --exact-empties 10 --json").records:
        colour = "black" if review["players"][0] == "random" else "white"
        late_plies = [ply for ply in review["moves"] if ply["number"] > 50]
        mistakes += sum(ply["colour"] == colour and ply["lost"] > 0 for ply in late_plies)
    assert mistakes > 0
    assert count_in_drill("The game had", "m.ggf --mistakes --player random") == mistakes
    assert count_in_drill("The game had", "--mistakes --player random") == mistakes
    assert count_in_drill("from the database: 10 empties", "--count 1") == 1
