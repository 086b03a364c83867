"""The installed package against the program, and on bad input."""

import dataclasses
import json
import pathlib
import pickle
import unittest

import outflank
from support import FORCED_PASS, GAME, POSITIONS, ROOT, make_database, program, replies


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

    def test_whole_turns_are_the_programs(self):
        engine = outflank.Engine(depth=2, seed=1)
        plays = [("f5", "d6"), (FORCED_PASS, "pass"), (GAME[:-2], GAME[-2:])]
        requests = [{"op": "play", "position": position, "move": move} for position, move in plays]
        requests += [{"op": "move", "position": position} for position in POSITIONS]
        expected = [{"score": None} | reply for reply in replies(*requests, flags=["--depth=2", "--seed=1"])]
        found = [engine.play(*play) for play in plays] + list(map(engine.take_turn, POSITIONS))
        self.assertEqual(as_json(found), expected)
        self.assertEqual(engine.play(outflank.Board("f5"), 43), found[0])

    def test_the_opening_and_the_book_are_the_programs(self):
        engine = outflank.Engine()
        self.assertEqual([engine.opening(each) for each in ("", outflank.Board("Tiger"))], [None, "Tiger"])
        [expected] = replies({"op": "book", "position": "f5d6"})
        self.assertEqual(as_json(engine.book("f5d6")), expected["moves"])
        self.assertEqual(engine.book(GAME[:100]), [])

    def test_the_database_is_read(self):
        engine = outflank.Engine(database=pathlib.Path(make_database("python.db")))
        found = engine.games("f5d6")
        self.assertEqual((found.games, found.player), (2, None))
        self.assertEqual(set(found.moves), {outflank.Continuation(move, 1, 1, 0, 0) for move in ("c3", "c5")})
        as_white = engine.games("f5d6", player="möss", colour="white")
        self.assertEqual(as_white.player, "Ada Möss")
        self.assertEqual(as_white.moves, (outflank.Continuation("c5", 1, 0, 0, 1, "opponent"),))
        counts = [engine.games(years=each).games for each in (2020, (2019, 2022), "2023-")]
        self.assertEqual(counts, [1, 2, 0])

    def test_only_turns_and_clock_narrow_a_question(self):
        engine = outflank.Engine(depth=3, book=False)
        self.assertEqual({hint.move for hint in engine.hint("f5d6", only=["c7", 42])}, {"c7", "c6"})
        self.assertEqual(len(engine.hint("f5d6", 1, only=("c7", "c6"))), 1)
        worst = engine.solve(GAME[:100], "all")[-1]
        self.assertEqual([hint.score for hint in engine.solve(GAME[:100], only=[worst.move])], [worst.score])
        self.assertEqual(engine.move("f5d6", only=["c7"]), "c7")
        self.assertEqual([move.number for move in engine.analyze(GAME, turns=range(3, 5)).moves], [3, 4])
        # Without the clock, a search of this depth would never end.
        for clock in (0.5, (0.5, 0.01), {"seconds": 0.5}):
            self.assertIn(engine.move("f5d6", depth=60, clock=clock), engine.legal("f5d6"))

    def test_a_game_to_analyze_may_be_a_path_a_game_or_a_board(self):
        path = pathlib.Path("one.pgn")
        path.write_text(f'[Black "René \\"R\\""]\n[White "村上"]\n[Variant "xot"]\n\n{GAME[:30]}\n')
        engine = outflank.Engine(depth=2)
        expected = engine.analyze(path.read_text())
        self.assertEqual(engine.analyze(path), expected)
        self.assertEqual(engine.analyze(next(outflank.read_games(path))), expected)
        self.assertEqual(engine.analyze(outflank.Board(GAME[:30])), engine.analyze(GAME[:30]))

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
        two_games = pathlib.Path("two.txt")
        two_games.write_text("f5d6\nf5f6\n")
        cases = [
            (lambda: engine.hint("f5f5"), "^position: move 2, f5: the square is occupied$"),
            (lambda: engine.legal("f5\0\udcff☃"), "^position: "),
            (lambda: engine.analyze(b"\xff\xfe\x00"), "^position"),
            (lambda: engine.analyze("old/c4.txt"), "^position: 'old/c4.txt' looks like a file's name"),
            (lambda: engine.analyze("my_game"), "^position: the text holds no game or board$"),
            (lambda: engine.analyze(two_games), "^two.txt holds more than one game"),
            (lambda: engine.play("f5", "a1"), "a1: the move flips no disc"),
            (lambda: engine.play("f5", -1), "^-1 is not an action"),
            (lambda: engine.hint("f5", only=[]), "^only: "),
            (lambda: engine.analyze("f5", turns=[2]), "^turns: "),
            (lambda: engine.move("f5", clock=float("nan")), "^clock: "),
            (lambda: engine.hint("f5", priority=2**40), "^priority: "),
            (lambda: engine.games(colour="black"), "^colour: "),
            (lambda: engine.games(), "^games: there is no game database"),
            (lambda: outflank.Engine(workers=0), "^workers: "),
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
