import re
from random import Random
from typing import NamedTuple

import pytest

from harness import EXAMPLE_MOVES, FORCED_PASS_GAME, Process, dialogue, outflank, start, wait_until
from harness.othello import Position, position_after, random_game, split_moves

RESULT = re.compile(
    r"(?P<position>[-XO]{65}), move (?P<move>[a-hA-H][1-8]|PA), depth (?P<depth>\d+), @(?P<precision>\d+)%, "
    r"(?P<side>[BW])(?P<lower>[-+]\d+\.\d\d) <= v <= (?P=side)(?P<upper>[-+]\d+\.\d\d), "
    r"(?P<line>(?P=move)([a-hA-H][1-8]|pa|PA)*), node (?P<nodes>\d+), time \d+\.\d+")


class SearchResult(NamedTuple):
    move: str
    depth: int
    precision: int
    lower: float
    upper: float
    nodes: int


def as_word(position):
    return position.cells + position.mover


def read_result(request, line):
    """Reads the result of a search such as `endgame-search POSITION -1 1 100`, by Cassio's rules."""
    fields = RESULT.fullmatch(line)
    assert fields, line
    result = SearchResult(
        fields["move"], int(fields["depth"]), int(fields["precision"]), float(fields["lower"]),
        float(fields["upper"]), int(fields["nodes"]))
    _, word, alpha, beta, *depth, precision = request.split()
    position = Position(word[:64], word[64])
    assert fields["position"] == word
    assert fields["side"] == ("B" if position.mover == "X" else "W")
    assert result.depth >= (int(depth[0]) if depth else position.empties)
    assert result.precision >= int(precision)
    assert result.lower <= result.upper
    # Cassio truncates a bound to hundredths.
    fails_low = int(100 * result.upper) <= round(100 * float(alpha))
    fails_high = int(100 * result.lower) >= round(100 * float(beta))
    assert result.lower == result.upper or fails_low or fails_high
    # With its passes dropped, the line must still begin with the move.
    if result.move == "PA":
        assert fields["line"] == "PA"
    for move in split_moves(fields["line"]):
        position = position.after(move)
    return result


class CassioHost(Process):
    def __init__(self):
        super().__init__("outflank --protocol cassio --hash 1")

    def tell(self, command):
        self.send(f"ENGINE-PROTOCOL {command}")

    def ask(self, command):
        """The lines before `ready.`"""
        self.tell(command)
        return list(iter(self.read, "ready."))

    def search(self, request):
        [line] = self.ask(request)
        return read_result(request, line)


@pytest.fixture
def host():
    with CassioHost() as host:
        yield host


def random_position(random, empties):
    """A position from random play that is not over."""
    while (position := position_after(random_game(random, empties=empties))).is_over():
        pass
    return position


def strewn_position(random, empties):
    """Discs strewn at random. Most are the mover's, who therefore often has to pass."""
    mover, opponent = random.sample("XO", 2)
    cells = ["-"] * empties + random.choices([mover, opponent], [88, 12], k=64 - empties)
    random.shuffle(cells)
    return Position("".join(cells), mover)


def test_the_searches_that_edax_answered_get_the_same_exact_values_and_bounds_on_the_same_side():
    searches = 0
    with start("--hash 1") as engine:
        for line in dialogue("cassio-edax"):
            if line.startswith("> "):
                engine.send(line[2:])
                request = line.partition("PROTOCOL")[2]
            elif "<= v <=" in line:
                theirs = read_result(request, line[2:])
                ours = read_result(request, engine.read())
                alpha, beta = map(float, request.split()[2:4])
                assert min(max(ours.lower, alpha), beta) == min(max(theirs.lower, alpha), beta)
                assert min(max(ours.upper, alpha), beta) == min(max(theirs.upper, alpha), beta)
                searches += 1
            elif line.startswith("< "):
                assert engine.read().split()[0] == line.split()[1]
    assert searches == 16


def test_any_window_holds_the_true_result_between_its_bounds_and_a_move_that_fails_high_is_that_good(host):
    random = Random(19)
    passes = 0
    for make_position in [random_position, strewn_position] * 60:
        position = make_position(random, random.randint(1, 10))
        value = position.solve()
        alpha = value + random.randint(-5, 3)
        result = host.search(f"endgame-search {as_word(position)} {alpha} {alpha + random.randint(1, 5)} 100")
        assert result.lower <= value <= result.upper
        if not position.is_over():
            assert position.after(result.move).solve(-result.lower, 1 - result.lower) <= -result.lower
        passes += position.must_pass()
    assert passes > 0


def test_a_midgame_window_gives_the_value_of_a_full_one_or_the_side_on_which_that_lies(host):
    def search(position, alpha, beta, depth):
        host.tell("empty-hash")
        return host.search(f"midgame-search {as_word(position)} {alpha:.2f} {beta:.2f} {depth} 100")

    random = Random(20)
    positions = [random_position(random, random.randint(20, 55)) for _ in range(29)]
    for position in [position_after(FORCED_PASS_GAME), *positions]:
        depth = random.randint(1, 4)
        value = search(position, -64, 64, depth).lower
        alpha = value + random.randint(-200, 100) / 100
        result = search(position, alpha, alpha + random.randint(1, 150) / 100, depth)
        assert result.depth == depth
        assert result.lower <= value <= result.upper


def test_a_window_and_a_lower_precision_each_save_work_and_no_selective_result_passes_for_a_proof(host):
    def search_afresh(request):
        host.ask("new-position")
        return host.search(request)

    ending = as_word(position_after(EXAMPLE_MOVES[:84]))
    exact = search_afresh(f"endgame-search {ending} -64 64 100")
    assert search_afresh(f"endgame-search {ending} 50 52 100").nodes < exact.nodes // 2
    selective = search_afresh(f"endgame-search {ending} -64 64 72")
    assert selective.precision == 73
    assert selective.nodes < exact.nodes
    assert host.search(f"endgame-search {ending} -64 64 100").lower == exact.lower

    midgame = as_word(position_after(EXAMPLE_MOVES[:40]))
    full_width = search_afresh(f"midgame-search {midgame} -64 64 8 100")
    assert search_afresh(f"midgame-search {midgame} 40 41 8 100").nodes < full_width.nodes
    usual = search_afresh(f"midgame-search {midgame} -64 64 8 90")
    assert usual.precision == 95
    assert usual.nodes < full_width.nodes


def test_a_mover_who_must_pass_gets_an_answer_and_so_does_a_finished_game(host):
    forced = host.search(f"endgame-search XO{'-' * 62}O -64 64 100")
    assert (forced.move, forced.upper) == ("PA", -64)
    assert host.search(f"midgame-search XO-{'X' * 61}O -1 1 5 90").upper <= -2
    over = host.search(f"endgame-search {as_word(position_after(EXAMPLE_MOVES))} -1 1 100")
    assert over.lower == over.upper
    assert abs(over.lower) == 6


def test_polls_are_answered_during_a_search_and_stop_drops_it_and_the_next_with_one_ready():
    endless = f"ENGINE-PROTOCOL  endgame-search {as_word(Position())} -64 64 100"
    with start("--protocol cassio") as engine:
        def seconds_searched():
            engine.send("ENGINE-PROTOCOL  get-search-infos")
            return float(re.fullmatch(r"node \d+, time (\S+)", engine.read())[1])

        engine.send("")
        assert engine.read() == "ready."
        engine.send(endless, endless, "")
        assert engine.read() == "ok."
        seconds_searched()
        engine.send("ENGINE-PROTOCOL stop", "ENGINE-PROTOCOL get-version")
        assert engine.read() == "ready."
        assert engine.read().startswith("version: Outflank ")
        assert engine.read() == "ready."

        # Cassio ends an engine with nothing but a quit.
        engine.send(endless)
        wait_until(lambda: seconds_searched() >= 0.15)
        engine.send("ENGINE-PROTOCOL get-search-infos")
        assert not engine.read().startswith("node 0,")
        engine.send("ENGINE-PROTOCOL quit")
        assert engine.read() == "bye bye."


def test_a_bad_request_of_cassios_gets_its_cause_and_then_ready(host):
    position = as_word(Position())
    for request, cause in {
        "dance": "unknown command 'dance'",
        "": "not ENGINE-PROTOCOL and a command",
        f"endgame-search {position}": "the form is",
        "endgame-search XO -1 1 100": "position: 'XO' is not 64 cells",
        f"endgame-search {position} 2 2 100": "alpha must be below beta",
        f"endgame-search {position} nan 2 100": "alpha: ",
        f"endgame-search {position} -1 1 101": "precision: ",
        f"midgame-search {position} -1 1 deep 90": "depth: ",
    }.items():
        [refusal] = host.ask(request)
        assert refusal.startswith("ERROR: ") and cause in refusal
    host.tell(f"feed-hash {position} 64 64 60 100 ??")
    assert host.finish().out == ""
    assert outflank("-cassio -n 2", input="\nname\n").out.startswith("ready.\nERROR: ")
