"""Boards, and the engine's calls on them."""

import copy
import os
import pickle
import sys
import threading
import unittest

import numpy as np
import outflank
from numpy.testing import assert_allclose, assert_array_equal
from outflank import MOVES, PASS, Board, Boards
from support import FORCED_PASS, GAME, OLD_MACHINE, PERFT, POSITIONS, ROOT, programs_perft, run


def children(games):
    parents, actions = games.legal_mask.nonzero()
    games = games[parents]
    games.step(actions)
    return games


def perft(games, depth):
    for _ in range(depth - 1):
        games = children(games)
    return games.legal_mask.sum()


def random_actions(games, random):
    return np.where(games.legal_mask, random.random((len(games), 65)), -1).argmax(axis=1)


class Rules(unittest.TestCase):
    def test_perft_from_the_start_and_through_passes_and_endings(self):
        self.assertEqual([perft(Boards(1), depth) for depth in range(1, 10)], PERFT[1:])
        for position, depth in ((FORCED_PASS, 7), (GAME[:100], 14)):
            self.assertEqual(perft(Boards([position]), depth), programs_perft(position, depth))

    def test_every_array_agrees_with_single_boards_through_random_games(self):
        random = np.random.default_rng(1)
        games, boards = Boards(30), [Board() for _ in range(30)]
        for _ in range(75):
            self.assertEqual(list(games), boards)
            legal = [[MOVES[action] for action in row.nonzero()[0]] for row in games.legal_mask]
            self.assertEqual(legal, [board.legal_moves or ["pass"] for board in boards])
            assert_array_equal(games.observation, [board.to_numpy() for board in boards])
            assert_array_equal(games.turn, [board.turn == "white" for board in boards])
            for name in ("is_over", "score", "result", "discs"):
                assert_array_equal(getattr(games, name), [getattr(board, name) or 0 for board in boards])
            actions = random_actions(games, random)
            games.step(actions)
            for board, action in zip(boards, actions):
                if not board.is_over:
                    board.push(action)
        self.assertTrue(games.is_over.all())
        self.assertTrue(any("pass" in board.move_stack for board in boards))

    def test_planes_are_by_row_and_column_with_the_mover_first(self):
        planes = Board("f5").to_numpy()
        self.assertEqual((planes.dtype, planes.shape), (np.uint8, (2, 8, 8)))
        assert_array_equal(np.argwhere(planes), [[0, 3, 3], [1, 3, 4], [1, 4, 3], [1, 4, 4], [1, 4, 5]])

    def test_a_finished_game_ignores_its_action(self):
        games = Boards([GAME, GAME])
        games.step([0, PASS])
        self.assertEqual(list(games), 2 * [Board(GAME)])

    def test_a_refused_step_changes_no_game(self):
        games = Boards(["", "f5", FORCED_PASS])
        before = list(games)
        cases = [
            ([37, 37, 64], r"^actions\[1\]: f5: the square is occupied$"),
            ([37, 64, 64], "pass is allowed only"),
            ([37, 43, 0], r"^actions\[2\]: .*must pass"), ([37, 43 + 64, 64], "107 is not an action"),
            ([37, 43 - 64, 64], "-21 is not an action"), ([37, 43], "shape"), ([[37, 43, 64]], "shape"),
        ]
        for actions, message in cases:
            with self.subTest(message):
                self.assertRaisesRegex(ValueError, message, games.step, actions)
                self.assertEqual(list(games), before)
        self.assertRaises(TypeError, games.step, [37.0, 43.0, 64.0])
        games.step(np.array([37, 0, 43, 0, 64], np.uint8)[::2])
        self.assertEqual(games[1], Board("f5d6"))

    def test_games_are_selected_set_and_reset(self):
        for which in (1, -2, [1], slice(1, 2), np.array([False, True, False])):
            games = Boards(["f5", GAME, "d3"])
            games.reset(which)
            self.assertEqual(list(games), [Board("f5"), Board(), Board("d3")])
        games.reset([])
        games[:2] = games[::-1][:2]
        games[2] = "f5d6"
        self.assertEqual(list(games), [Board("d3"), Board(), Board("f5d6")])
        self.assertEqual(list(games[0, 1]), list(games[:2]))
        for bad in (3, True, [[0]], [True]):
            self.assertRaises(IndexError, games.reset, bad)
        games.reset()
        self.assertEqual(list(games), 3 * [Board()])

    def test_copies_and_arrays_are_independent(self):
        games = Boards(["f5", "f5"])
        others = [games.copy(), games[:], copy.copy(games), pickle.loads(pickle.dumps(games)),
                  Boards.from_bitboards(np.asfortranarray(games.bitboards), 1)]
        games.bitboards[:] = games.turn[:] = 0
        games.step([43, 43])
        for other in others:
            other.step([45, 45])
            self.assertEqual((other[1], games[1]), (Board("f5f6"), Board("f5d6")))

    def test_bad_games_are_refused(self):
        self.assertRaisesRegex(ValueError, r"^games\[1\]: .*a1", Boards, ["f5", "a1"])
        self.assertRaises(ValueError, Boards, -1)
        self.assertRaises(TypeError, Boards, "f5")
        self.assertRaisesRegex(ValueError, r"^bitboards\[1\]", Boards.from_bitboards, [[1 << 63, 1], [3, 1]])
        self.assertRaises(ValueError, Boards.from_bitboards, [1, 2])
        self.assertRaises(ValueError, Boards.from_bitboards, [[1, 2]], 2)
        self.assertRaises(TypeError, Boards.from_bitboards, np.zeros((1, 2)))

    def test_there_may_be_no_games(self):
        engine = outflank.Engine(level=1)
        for games in (Boards(0), Boards([]), Boards(3)[[]]):
            games.step([])
            games.step(engine.moves(games))
            self.assertEqual((games.observation.shape, engine.evaluate(games).shape), ((0, 2, 8, 8), (0,)))


class EngineOnBoards(unittest.TestCase):
    def test_the_static_score_is_what_a_search_of_one_ply_sees(self):
        for strategy in ("master", "pointy"):
            engine = outflank.Engine(strategy=strategy, book=False)
            for position in (GAME[:20], GAME[:60]):
                hints = {hint.move: hint.score for hint in engine.hint(position, "all", depth=1)}
                scores = engine.evaluate(children(Boards([position])))
                assert_allclose(-scores, [hints[move] for move in Board(position).legal_moves], atol=0.006)

    def test_a_pass_is_scored_from_the_other_side_and_the_end_exactly(self):
        scores = outflank.Engine().evaluate(Boards([FORCED_PASS, FORCED_PASS + " pass", GAME]))
        self.assertEqual((scores.dtype, scores[0], scores[2]), (np.float32, -scores[1], Board(GAME).score))

    def test_scores_depend_on_neither_threads_nor_a_games_row(self):
        games = children(children(children(children(Boards([GAME[:40]])))))
        self.assertGreater(len(games), 3000)
        engine = outflank.Engine()
        assert_array_equal(engine.evaluate(games), engine.evaluate(games[::-1], threads=1)[::-1])

    def test_other_weights_are_used(self):
        engine, games = outflank.Engine(), Boards(POSITIONS)
        scores = engine.evaluate(games, strategy="pointy", weights=ROOT / "engine/data/pointy.weights")
        assert_array_equal(scores, engine.evaluate(games, strategy="pointy"))
        self.assertTrue((scores != engine.evaluate(games)).any())

    @unittest.skipUnless(os.uname().machine == "x86_64", "it needs x86-64")
    def test_an_old_processor_gives_the_same_scores(self):
        # NumPy itself may not run there, so this calls the module with arrays of the standard library.
        games = Boards(POSITIONS)
        script = f"""if True:
            from array import array
            from outflank import _core
            scores = array("f", {len(games)} * [0])
            boards = array("Q", {games.bitboards.ravel().tolist()})
            _core.HostEngine([]).write_static_scores(_core.Request("{{}}", b"", []), boards, scores)
            print(scores.tolist())"""
        expected = outflank.Engine().evaluate(games).tolist()
        self.assertEqual(run(*OLD_MACHINE, sys.executable, "-c", script), f"{expected}\n")

    def test_searches_give_what_single_calls_do(self):
        engine, games = outflank.Engine(depth=3, book=False), Boards(POSITIONS)
        self.assertEqual([MOVES[action] for action in engine.moves(games)], list(map(engine.move, POSITIONS)))
        expected = [hints[0].score for hints in engine.hint_many(games[:-1], depth=4)] + [Board(GAME).score]
        assert_allclose(engine.evaluate(games, depth=4), expected, atol=0.006)

    def test_a_seed_repeats_games_which_differ_from_each_other(self):
        def played(**settings):
            games = Boards(150)
            for _ in range(8):
                games.step(outflank.Engine(level=1, hash=1).moves(games, **settings))
            return list(games)

        self.assertEqual(played(seed=1), played(seed=1, threads=1))
        self.assertGreater(len(set(played(seed=1))), 100)
        self.assertNotEqual(played(seed=1), played(seed=2))
        self.assertNotEqual(played(), played())

    def test_another_thread_stops_the_searches_and_every_game_still_gets_a_move(self):
        games, stop = Boards(50), threading.Event()
        threading.Timer(0.05, stop.set).start()
        games.step(outflank.Engine(depth=60, book=False).moves(games, stop=stop))
        assert_array_equal(games.turn, 1)

    def test_other_threads_run_during_an_evaluation(self):
        # With so long an interval, the other thread can run only if `evaluate` gives the GIL up.
        script = """if True:
            import outflank, sys, threading, time
            games, engine, has_run = outflank.Boards(100), outflank.Engine(), threading.Event()
            engine.evaluate(games)
            sys.setswitchinterval(1000)
            threading.Timer(0.05, has_run.set).start()
            while not has_run.is_set():
                engine.evaluate(games)
            print("done")"""
        self.assertEqual(run(sys.executable, "-c", script), "done\n")

    def test_bad_requests_are_refused(self):
        engine = outflank.Engine()
        self.assertRaisesRegex(ValueError, "^level: at depth 0", engine.evaluate, Boards(1), level=3)
        self.assertRaisesRegex(ValueError, "^strategy: ", engine.evaluate, Boards(1), strategy="vega")
        self.assertRaisesRegex(ValueError, "^depth: ", engine.evaluate, Boards(1), depth=-1)
        self.assertRaisesRegex(ValueError, "^level: ", engine.moves, Boards(0), level=99)
        self.assertRaisesRegex(TypeError, "not list", engine.moves, ["f5"])
