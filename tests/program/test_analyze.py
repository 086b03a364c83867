from random import Random

import pytest

from harness import EXAMPLE_MOVES, FORCED_PASS_GAME, lines_with, outflank, read, refused, snapshot, write
from harness.matches import match
from harness.othello import plies_of, random_game

ANALYZE = "analyze --depth 2 --hash 1"

# Black's last move gives away a corner.
BLUNDER = "f5f6e6f4g7"


@pytest.mark.parametrize("format", ["ggf", "pgn", "sgf", "gogui"])
def test_annotated_games_read_back_as_the_same_games(format):
    games = f"{EXAMPLE_MOVES.lower()}\n{FORCED_PASS_GAME}a7\n{BLUNDER}\n"
    annotated = outflank(ANALYZE, "- --to", format, input=games).out
    assert outflank("convert - --to moves", pipe=annotated).out == games


def test_annotated_games_hold_each_value_and_better_line():
    def annotated(file):
        outflank(ANALYZE, "game -o", file)
        return read(file).replace("\n", " ")

    write("game", BLUNDER)
    blunder = outflank(ANALYZE, "game --json").json["moves"][-1]
    score, better = blunder["score"], blunder["best"]["move"]
    assert f"B[G7/{score:.2f}]" in annotated("a.ggf")
    assert f"3. g7 {{{score:+.2f}}} (3. {better} {{" in annotated("a.pgn")
    assert f"(;B[g7]V[{score:.2f}]C[{score:+.2f}]) (;B[{better}]V[" in annotated("a.sgf")


def test_analyze_refuses_an_output_with_no_room_for_values_and_its_own_input():
    write("g.pgn", "f5d6\n")
    assert refused(ANALYZE, "g.pgn -o a.txt", status=2, saying="no room for values").out == ""
    assert outflank(ANALYZE, "g.pgn -o g.pgn", status=1).out == ""
    assert snapshot() == {"g.pgn": b"f5d6\n"}


def test_dealt_moves_are_charged_to_nobody_however_the_record_says_so_and_conversion_keeps_them():
    def dealt_moves(game, flags=""):
        return len(lines_with(outflank(ANALYZE, "-", flags, pipe=game).out, " dealt "))

    xot = '[Variant "xot"]\n\n1. c4 e3 2. f4 c3 3. d6 c5 4. b5 b6 5. d3 f6 *\n'
    assert dealt_moves(xot) == 8
    for format in ("ggf", "pgn", "sgf"):
        assert dealt_moves(outflank("convert - --to", format, input=xot).out) == 8
    assert dealt_moves(xot, "--dealt 0") == 0
    assert dealt_moves(BLUNDER, "--dealt 3") == 3
    assert dealt_moves('{"position":{"startPos":"f5f6e6","moves":[{"m":"f4"}]}}') == 3
    match("--player random --player random --games 1 --openings random:5 --out m.ggf")
    assert dealt_moves(read("m.ggf")) == 5
    assert "discs lost: black 0, white 0" in outflank(ANALYZE, "- --dealt 5", input=BLUNDER).out
    assert "discs lost: black 0," not in outflank(ANALYZE, "- --dealt 4", input=BLUNDER).out


def test_many_games_give_the_same_report_on_any_number_of_threads_and_then_a_summary():
    match("--player random --player vega --games 6 --seed 1 --out m.ggf")
    report = outflank(ANALYZE, "m.ggf --threads 1")
    assert outflank(ANALYZE, "m.ggf --threads 4").out == report.out
    assert outflank(ANALYZE, "-", input=read("m.ggf")).out == report.out
    assert sum(line.startswith("random: games 6, discs lost") for line in report.lines) == 1
    assert sum(line.startswith("  game ") and "instead of" in line for line in report.lines) == 6
    assert len(outflank(ANALYZE, "m.ggf --json").records) == 6
    summary = outflank(ANALYZE, "m.ggf --json --summary").records
    assert [(player["player"], player["games"]) for player in summary] == [("random", 6), ("vega", 6)]


@pytest.mark.slow
def test_exact_values_in_an_analysis_equal_those_of_solve_also_beside_passes():
    def solve(positions):
        return [int(line.split()[1]) for line in outflank("solve", pipe="\n".join(positions) + "\n").lines]

    random = Random(31)
    opening = game = f"{FORCED_PASS_GAME}a7"
    while sum(move == "pass" for _, move in plies_of(game)) < 3:
        game = random_game(random, opening)
    review = outflank("analyze - --depth 2 --exact-empties 17 --json", input=game).json
    plies = [ply for ply in review["moves"] if ply["kind"] == "exact"]
    assert [ply["best"]["score"] for ply in plies] == solve(ply["board"] for ply in plies)
    assert [-ply["score"] for ply in plies] == solve(f"{ply['board']} {ply['move']}" for ply in plies)
    assert sum(ply["move"] == "pass" for ply in plies) >= 3


@pytest.mark.slow
def test_an_analysis_names_the_opening_and_the_turn_and_names_stay_text_in_its_picture():
    game = outflank("convert - --to ggf", input=EXAMPLE_MOVES).out.replace("PB[]", 'PB[<b> & "c"]')
    report = outflank("analyze - --depth 4 --exact-empties 17 --svg a.svg", pipe=game).out
    assert "opening: Comp'Oth" in report
    assert "the game turned at move 44: white played f2 (-2) instead of b2 (0)" in report
    assert ">&#60;b&#62; &#38; &#34;c&#34; 35 - 29 White</text>" in read("a.svg")


def test_del_and_c1_controls_in_a_players_name_do_not_reach_the_terminal():
    game = "(;GM[Othello]PB[a\x7fz]PW[é\x9bz]B[F5];)"
    assert outflank("analyze - --depth 1", input=game).lines[0] == "game 1: a z - é z"
    review = outflank("analyze - --depth 1 --json", input=game)
    assert review.json["players"][0].startswith("a")
    assert "\x7f" not in review.out and "\x9b" not in review.out
