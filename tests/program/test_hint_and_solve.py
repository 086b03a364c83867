import signal
import time

import pytest

from harness import EXAMPLE_MOVES, FORCED_PASS_GAME, SHARED, outflank, read, refused, start, write


def test_a_stream_is_answered_line_by_line_and_a_bad_line_does_not_stop_the_rest():
    positions = f"f5 ; note\n\n% comment\nd3d4\n{FORCED_PASS_GAME}\n{EXAMPLE_MOVES}\n"
    good, bad, forced, over = outflank("hint --json --depth 2 --moves 2", input=positions, status=1).records
    assert len(good["moves"]) == 2
    assert bad == {"line": 4, "error": "move 2, d4: the square is occupied"}
    assert forced["moves"][0]["pv"][0] == "pass"
    assert (over["score"], over["moves"]) == (6, [])


def test_a_line_is_answered_before_the_next_arrives():
    with start("hint --book off --depth 2 --threads 2") as hints:
        for position in ("f5", "f5d6"):
            hints.send(position)
            assert "estimate 2" in hints.read()


def test_a_stream_spread_over_threads_gives_the_same_lines_in_the_same_order():
    positions = "".join(f"{EXAMPLE_MOVES[:2 * plies]}\n" for plies in range(60, 0, -1))
    alone = outflank("hint --depth 6 --threads 1", input=positions).lines
    assert len(alone) == 60
    assert outflank("hint --depth 6 --threads 4", input=positions).lines == alone
    assert outflank("hint --depth 6", input=positions).lines == alone


def test_solve_checks_the_answers_that_a_problem_carries():
    board = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X"
    assert outflank("solve --position", [board]).out.startswith("g7 32 exact 15 g7 ")
    outflank("solve --moves all", input=f"{board}; G7:+32; B2:+28;")
    outflank("solve --moves all", input=f"{board}; G7:+32; B2:+26;", status=1)
    outflank("solve --wld", input=f"{board}; +2")
    refused("solve", input=f"{board}; +30", saying="line 1: g7 scores 32, and the file says 30")


def test_ctrl_c_makes_a_solve_report_its_estimate_even_if_the_signal_comes_twice():
    write("positions", f"{EXAMPLE_MOVES}\nf5\n")
    with start("solve positions", stderr=None) as solver:
        # The answer to the first line shows that the program is listening, and has the second in hand.
        solver.read()
        time.sleep(1)
        solver.send_signal(signal.SIGINT)
        solver.send_signal(signal.SIGTERM)
        result = solver.finish()
    assert result.status == 130
    assert " estimate " in result.out


def test_start_and_the_names_of_openings_are_positions_in_every_command_that_takes_one():
    def boards(arguments, **options):
        return [answer["board"] for answer in outflank("hint --json --depth 1", arguments, **options).records]

    [start] = boards("--position ''")
    [tiger] = boards("--position f5d6c3d3c4")
    assert start != tiger
    assert boards("--position TIGER") == [tiger]
    assert boards("", input="Tiger ; a comment\nf5d6c3d3c4\nstartpos\n") == [tiger, tiger, start]
    write("positions", "start\nf5d6c3d3c4\ntiger\n")
    assert boards("positions") == [start, tiger, tiger]
    assert outflank("perft 1 --position Diagonal").out == outflank("perft 1 --position f5f6").out
    converted = outflank("convert - --to moves", input="Tiger\nRose-Bill\n")
    assert converted.lines == ["f5d6c3d3c4", "f5d6c3d3c4f4c5b3c2"]


def test_in_a_file_the_name_of_an_opening_above_a_game_is_still_its_title():
    titled = "Tiger\nf5d6c3d3c4\n\nRose\nf5f6e6f4\n"
    assert outflank("convert - --to moves", input=titled).lines == ["f5d6c3d3c4", "f5f6e6f4"]
    write("games", titled)
    assert len(outflank("hint games --depth 1").lines) == 2


@pytest.mark.slow
def test_bench_searches_the_tree_that_it_always_has():
    [total] = [line.split()[1] for line in outflank("bench").lines if line.split()[:1] == ["total"]]
    # Only a deliberate change to the search or the weights may change this number.
    assert total == "10540790"


@pytest.mark.slow
def test_endings_of_our_own_with_20_to_22_empties_get_the_scores_that_edax_gives():
    answers = outflank("solve --threads 2 --one-at-a-time", input=(
        "e6f6f5f4g4e7f7h4e3g5g6f8h5h6f3d3h3h2c4d2g3e2f2f1c3c2d1d7c1d6e1c6g1b4e8d8g8b2c8c7\n"
        "d3e3f3c5e6d2b6f7e7f4f5g3d6g5e2f1g4f6h6h4g6h5h3f2h7c3e8f8g8d7c4d8c8c7b8c6b5b4a3\n"
        "d3c5f6f3b5c2e3d6c4f4c3d2c6f5e2b3d1c1g4b6g6a4e6b4d7f1e1e7e8f7c7f8d8c8b2f2g5g3\n")).lines
    assert [" ".join(line.split()[1:4]) for line in answers] == ["6 exact 20", "-24 exact 21", "4 exact 22"]


def check_solved(count, *arguments, **options):
    """`solve` itself fails if it differs from the answers that the problems carry."""
    result = outflank("solve --json --threads 2", *arguments, **options)
    assert result.err == ""
    assert len(result.records) == count
    assert "estimate" not in result.out


@pytest.mark.shared
def test_ffo_1_to_19_every_move():
    check_solved(19, SHARED / "endgame/fforum-1-19.obf", "--moves all")


@pytest.mark.shared
@pytest.mark.slow
def test_ffo_20_to_44():
    check_solved(20, SHARED / "endgame/fforum-20-39.obf")
    problems = read(SHARED / "endgame/fforum-40-59.obf").splitlines(keepends=True)
    check_solved(5, "--one-at-a-time", pipe="".join(problems[:5]))
