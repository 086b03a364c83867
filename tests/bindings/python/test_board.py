"""Board and read_games, which need no NumPy."""

import copy
import io
import os
import pathlib
import pickle
import unittest
import xml.etree.ElementTree

import outflank
from outflank import Board
from support import FORCED_PASS, GAME, PERFT, POSITIONS, programs_perft, replies, run


def perft(board, depth):
    if depth == 0 or board.is_over:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += perft(board, depth - 1)
        board.pop()
    return leaves


class OneBoard(unittest.TestCase):
    def test_perft_from_the_start_and_through_passes_and_endings(self):
        self.assertEqual([perft(Board(), depth) for depth in range(9)], PERFT[:9])
        for position, depth in ((FORCED_PASS, 5), (GAME[:104], 12)):
            self.assertEqual(perft(Board(position), depth), programs_perft(position, depth))

    def test_it_describes_a_position_as_the_program_does(self):
        expected = replies(*({"op": "legal", "position": position} for position in POSITIONS))
        for board, reply in zip(map(Board, POSITIONS), expected, strict=True):
            found = {"board": board.text, "discs": list(board.discs), "legal": board.legal_moves}
            self.assertEqual(found | {"over": board.is_over, "score": board.score}, {"score": None} | reply)
            self.assertEqual(board.turn, {"X": "black", "O": "white"}[reply["board"][-1]])

    def test_bitboards_have_the_mover_first_and_a1_lowest(self):
        board = Board("f5")
        self.assertEqual(board.bitboards, (1 << 27, 1 << 28 | 1 << 35 | 1 << 36 | 1 << 37))
        self.assertEqual(Board.from_bitboards(*board.bitboards, "white"), board)
        for bad in ((1, 1), (-1, 0), (0, 1 << 64), (1, 2, "red")):
            self.assertRaises(ValueError, Board.from_bitboards, *bad)

    def test_the_result_is_for_black(self):
        for game in (GAME, "e6f4e3f6g5d6e7f5c5"):
            board = Board(game)
            self.assertEqual(board.result > 0, board.discs[0] > board.discs[1])
            self.assertEqual(abs(board.result), abs(board.score))
        self.assertEqual((board.turn, board.score, board.result, Board().result), ("white", -64, 64, None))

    def test_a_pass_is_a_move_of_its_own(self):
        board = Board(FORCED_PASS)
        before = board.copy()
        board.push(outflank.PASS)
        reply = board.legal_moves[0]
        self.assertEqual(Board(board.transcript), board)
        self.assertEqual(outflank.Engine().legal(board.transcript), board.legal_moves)
        self.assertEqual(Board(FORCED_PASS + reply).move_stack[-2:], ["pass", reply])
        self.assertEqual((board.pop(), board), ("pass", before))
        self.assertRaisesRegex(ValueError, "must pass", board.push, reply)

    def test_a_refused_move_changes_nothing(self):
        cases = [
            ("f5", "f5", "move 2, f5: the square is occupied"), ("f5", "a1", "flips no disc"),
            ("f5", "pass", "only when there is no legal move"), ("f5", "d6c3", "is not a square"),
            ("f5", "\udcff", "surrogate"), ("f5", 65, "not an action"), ("f5", -1, "not an action"),
            ("f5", 10**30, "int"), (GAME, "pass", "the game is over"), (GAME, "a1", "the game is over"),
        ]
        for position, move, message in cases:
            with self.subTest(message):
                board = Board(position)
                self.assertRaisesRegex(ValueError, message, board.push, move)
                self.assertEqual(board.transcript, position)
        self.assertRaises(TypeError, Board().push, 37.0)
        self.assertRaises(TypeError, Board, 3)
        self.assertRaises(IndexError, Board().pop)
        self.assertRaisesRegex(ValueError, "move 2, f5", Board, "f5f5")

    def test_copies_are_equal_and_independent(self):
        board = Board(Board("f5").text + " d6")
        for other in (board.copy(), Board(board), copy.copy(board), copy.deepcopy(board),
                      pickle.loads(pickle.dumps(board)), eval(repr(board))):
            self.assertEqual((type(other), other), (Board, board))
            self.assertEqual((other.pop(), other, board.move_stack), ("d6", Board("f5"), ["d6"]))
        self.assertEqual((board.copy(stack=False), board.copy(stack=False).move_stack), (board, []))

    def test_transpositions_are_one_key(self):
        self.assertEqual(len({Board("d3c3c4"), Board("c4c3d3")}), 1)
        self.assertNotEqual(Board(), Board.from_bitboards(*Board().bitboards, "white"))
        self.assertNotEqual(Board(), "")
        self.assertEqual(len({hash(Board(GAME[:2 * moves])) for moves in range(61)}), 61)

    def test_it_is_drawn_as_text_and_as_a_picture(self):
        board = Board("f5")
        self.assertIn("5 - - - X X X - -", str(board))
        picture = xml.etree.ElementTree.fromstring(board._repr_svg_())
        radii = [circle.get("r") for circle in picture.findall("{*}circle")]
        self.assertEqual((radii.count("15"), radii.count("4")), (5, len(board.legal_moves) + 1))


class ReadingGames(unittest.TestCase):
    def test_every_format_that_the_program_writes_is_read(self):
        record = f'[Black "René"]\n[White "Ben"]\n[Date "2024"]\n\n{GAME}\n\n'
        pathlib.Path("source.pgn").write_text(300 * record)
        end = Board(GAME)
        for name in ("moves", "ggf", "pgn", "sgf", "wthor", "grid", "board"):
            with self.subTest(name):
                run(os.environ["OUTFLANK"], "convert", "source.pgn", "--to", name, "-o", f"games.{name}")
                games = list(outflank.read_games(f"games.{name}"))
                self.assertEqual((len(games), len(set(games))), (300, 1))
                self.assertEqual((Board(games[0]), games[0].result), (end, end.result))
                if name != "board":
                    self.assertEqual(list(games[0].moves), end.move_stack)
                if name in ("ggf", "pgn", "sgf", "wthor"):
                    self.assertEqual((games[0].black, games[0].white), ("René", "Ben"))

    def test_an_open_file_is_read_with_its_details(self):
        text = '[Event "Cup"]\n[Round "3"]\n[BlackElo "2100"]\n[Result "40-24"]\n\nf5 d6\n'
        for file in (io.StringIO(text), io.BytesIO(text.encode("utf-16"))):
            [game] = outflank.read_games(file)
            self.assertEqual((game.event, game.tags, game.ratings), ("Cup", {"Round": "3"}, (2100, None)))
            self.assertEqual((game.start, game.moves, game.result), (Board().text, ("f5", "d6"), 16))
            self.assertEqual(pickle.loads(pickle.dumps(game)), game)

    def test_a_bad_game_is_named_after_the_good_ones_before_it(self):
        pathlib.Path("-").write_text("f5d6\nf5f5\nf5f6\n")
        games = outflank.read_games("-")
        self.assertEqual(next(games).moves, ("f5", "d6"))
        self.assertRaisesRegex(ValueError, "game 2: .*move 2, f5", next, games)
        with self.assertWarnsRegex(UserWarning, "game 2"):
            kept = [game.moves[1] for game in outflank.read_games("-", skip_bad=True)]
        self.assertEqual(kept, ["d6", "f6"])

    def test_a_bad_source_is_refused(self):
        self.assertRaises(FileNotFoundError, outflank.read_games, "absent.ggf")
        self.assertRaises(IsADirectoryError, outflank.read_games, ".")
        self.assertRaises(TypeError, outflank.read_games, b"f5d6")
        self.assertRaisesRegex(ValueError, "^split: ", outflank.read_games, io.StringIO("f5"), split="words")
        self.assertRaisesRegex(ValueError, "no game", list, outflank.read_games(io.StringIO("")))
