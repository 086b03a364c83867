"""The manual's examples that need NumPy or Gymnasium."""

import os
import sys
import unittest

import numpy as np
import outflank
from support import ROOT, blocks_in, run

PAGE = "docs/machine-learning.md"
EXAMPLES = [block for block in blocks_in(PAGE, "python") if "import numpy" in block]


class Examples(unittest.TestCase):
    def test_the_level_beats_the_random_player(self):
        self.assertGreater(int(run(sys.executable, "-", text=EXAMPLES[0]).split()[-1]), 200)

    def test_gymnasium_accepts_the_environment(self):
        check = "from gymnasium.utils.env_checker import check_env\ncheck_env(Othello())\n"
        self.assertIn(run(sys.executable, "-", text=EXAMPLES[1] + check), ("-1.0\n", "0.0\n", "1.0\n"))

    def test_exported_positions_become_planes_with_legal_best_moves(self):
        run(os.environ["OUTFLANK"], "train", "selfplay", "--games", "4", "--depth", "1", "--out", "selfplay")
        run(os.environ["OUTFLANK"], "train", "export", "selfplay", "-o", "positions.npy")
        [example] = [part for part in (ROOT / PAGE).read_text().split("```") if "np.load(" in part]
        names = {"np": np, "outflank": outflank}
        exec(example, names)
        known = np.flatnonzero(names["best_actions"] >= 0)
        self.assertGreater(len(known), 50)
        self.assertTrue(names["games"].legal_mask[known, names["best_actions"][known]].all())
        self.assertEqual(names["inputs"].shape, (len(names["scores"]), 2, 8, 8))
