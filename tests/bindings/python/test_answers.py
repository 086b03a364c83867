"""The installed package against the program, and on bad input."""

import dataclasses
import json
import pathlib
import pickle
import unittest

import outflank
from support import FORCED_PASS, GAME, POSITIONS, ROOT, program


def as_json(result):
    if isinstance(result, list):
        return [as_json(each) for each in result]
    return json.loads(json.dumps(dataclasses.asdict(result)))


def programs_moves(*arguments, lines=POSITIONS):
    return [answer["moves"] for answer in program(*arguments, lines=lines)]


class Answers(unittest.TestCase):
    def test_hints_are_the_programs_one_by_one_and_in_a_batch(self):
        engine = outflank.Engine(depth=8)
        expected = programs_moves("hint", "--depth", "8", "--moves", "3")
        self.assertEqual({moves[0]["kind"] for moves in expected if moves}, {"book", "estimate", "exact"})
        self.assertEqual(as_json([engine.hint(position, moves=3) for position in POSITIONS]), expected)
        self.assertEqual(as_json(engine.hint_many(iter(POSITIONS), 3, threads=2)), expected)

    def test_other_strategies_are_the_programs(self):
        for strategy in ("pointy", "sirius"):
            found = outflank.Engine(strategy=strategy, depth=3, seed=1).hint(GAME[:40], "all")
            flags = ["--strategy", strategy, "--depth", "3", "--seed", "1", "--moves", "all"]
            self.assertEqual([as_json(found)], programs_moves("hint", *flags, lines=[GAME[:40]]))

    def test_solutions_are_the_programs(self):
        endings = [GAME[:88], GAME[:96], GAME]
        engine = outflank.Engine(depth=1)
        for flags in ([], ["--wld"]):
            expected = programs_moves("solve", "--moves", "2", *flags, lines=endings)
            self.assertEqual(as_json([engine.solve(each, 2, wld=bool(flags)) for each in endings]), expected)
            self.assertEqual(as_json(engine.solve_many(endings, 2, wld=bool(flags), threads=2)), expected)

    def test_an_analysis_is_the_programs(self):
        record = f'[Black "René"]\n[White "村上"]\n[Variant "xot"]\n\n{GAME}\n'
        [expected] = program("analyze", "-", "--depth", "4", lines=[record])
        del expected["game"]
        expected["moves"] = [{"dealt": False} | move for move in expected["moves"]]
        self.assertEqual(expected["players"], ["René", "村上"])
        for game in (record, record.encode()):
            self.assertEqual(as_json(outflank.Engine(depth=4).analyze(game)), expected)

    def test_a_record_may_be_in_an_old_encoding(self):
        for name, encoding in (("René", "cp1252"), ("村上さん", "cp932")):
            record = f'[Black "{name}"]\n[White "B"]\n\nf5d6\n'.encode(encoding)
            self.assertEqual(outflank.Engine(depth=1).analyze(record).players, (name, "B"))

    def test_it_plays_a_whole_game(self):
        engine = outflank.Engine(level=2, seed=1)
        game = ""
        while legal := engine.legal(game):
            self.assertIsNone(engine.final_score(game))
            move = engine.move(game)
            self.assertIn(move, legal)
            game += " " + move
        self.assertEqual(engine.move(game), "pass")
        [end] = program("hint", lines=[game])
        self.assertEqual((engine.board(game), engine.final_score(game)), (end["board"], end["score"]))

    def test_legal_moves(self):
        engine = outflank.Engine()
        self.assertEqual(engine.legal(), ["d3", "c4", "f5", "e6"])
        self.assertEqual(engine.legal(FORCED_PASS), ["pass"])

    def test_settings_take_pythons_values_and_hold_for_one_call(self):
        engine = outflank.Engine(depth=3, book=False, move_time=600.5, nodes=1e9, seed=None)
        self.assertEqual([engine.hint("f5", depth=each)[0].depth for each in (5, "2", None)], [5, 2, 3])
        kinds = [engine.hint("f5", book=each)[0].kind for each in (True, None)]
        self.assertEqual(kinds, ["book", "estimate"])
        weights = ROOT / "engine/data/pointy.weights"
        self.assertEqual(engine.hint(strategy="pointy", weights=weights), engine.hint(strategy="pointy"))

    def test_results_can_be_pickled(self):
        analysis = outflank.Engine(depth=1).analyze("f5d6c3")
        self.assertEqual(pickle.loads(pickle.dumps(analysis)), analysis)


class BadInput(unittest.TestCase):
    def test_the_message_names_the_cause(self):
        engine = outflank.Engine(depth=60)
        cases = [
            (lambda: engine.hint("f5f5"), "^position: move 2, f5: the square is occupied$"),
            (lambda: engine.legal("f5\0\udcff☃"), "^position: "),
            (lambda: engine.analyze(b"\xff\xfe\x00"), "^position"),
            (lambda: engine.hint("f5", moves=0), "^moves: "),
            (lambda: engine.hint("f5", moves=10**30), "^moves: "),
            (lambda: engine.move("f5", depth=2.5), "^depth: "),
            (lambda: engine.hint_many([GAME[:40], "a1"]), r"^positions\[1\]: .*move 1, a1"),
            (lambda: engine.hint_many([], dept=3), "dept"),
            (lambda: outflank.Engine(dept=3), "dept"),
            (lambda: outflank.Engine(depth=61), "^depth: "),
            (lambda: outflank.Engine(weights=pathlib.Path("absent\udcff.weights")), "absent"),
        ]
        for call, message in cases:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message) as caught:
                call()
            self.assertIs(type(caught.exception), ValueError)
        self.assertEqual(engine.hint("f5", depth=2, book=False)[0].depth, 2)

    def test_a_wrong_type_is_a_type_error(self):
        engine = outflank.Engine(depth=1)
        with self.assertRaisesRegex(TypeError, "not list"):
            engine.hint(["f5", "d6"])
        with self.assertRaisesRegex(TypeError, "not one string"):
            engine.hint_many("f5d6")
