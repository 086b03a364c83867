"""What the wheel holds and needs, and the manual's examples."""

import ast
import importlib.metadata
import json
import os
import pathlib
import platform
import subprocess
import sys
import unittest

import outflank
from support import (
    OLD_MACHINE, POSITIONS, ROOT, best_kernels, blocks_in, exported_symbols, needed_libraries, program, run
)

EXAMPLES = [
    block for page in ("README.md", "docs/python.md", "docs/machine-learning.md")
    for block in blocks_in(page, "python") if "import outflank" in block and "import numpy" not in block
]


def public(names):
    return {name for name in names if not name.startswith("_")}


class Package(unittest.TestCase):
    def test_it_is_installed_outside_the_checkout_with_the_programs_version(self):
        self.assertFalse(pathlib.Path(outflank.__file__).is_relative_to(ROOT))
        self.assertEqual(importlib.metadata.version("outflank"), outflank.__version__)
        self.assertIn(outflank.__version__, run(os.environ["OUTFLANK"], "--version").split())

    def test_it_needs_only_libraries_that_every_system_has(self):
        self.assertLessEqual(needed_libraries(outflank._core.__file__), {"libc", "libm", "libgcc_s"})
        self.assertEqual(exported_symbols(outflank._core.__file__), {"PyInit__core"})

    def test_it_uses_the_fastest_kernels_that_it_can(self):
        self.assertEqual(outflank.kernels, best_kernels())

    @unittest.skipUnless(platform.machine() == "x86_64", "it needs x86-64")
    def test_it_gives_the_programs_answers_on_an_old_processor(self):
        script = f"""if True:
            import dataclasses, json, outflank
            found = outflank.Engine(depth=4).hint_many({POSITIONS}, threads=2)
            print(json.dumps([outflank.kernels, found], default=dataclasses.asdict))"""
        expected = [answer["moves"] for answer in program("hint", "--depth", "4", lines=POSITIONS)]
        self.assertEqual(json.loads(run(*OLD_MACHINE, sys.executable, "-c", script)), ["portable", expected])

    def test_the_stub_has_the_modules_names(self):
        stub = ast.parse((pathlib.Path(outflank.__file__).parent / "_core.pyi").read_text())

        def names_in(body):
            return {node.target.id if isinstance(node, ast.AnnAssign) else node.name
                    for node in body if not isinstance(node, (ast.ImportFrom, ast.Assign))}

        self.assertEqual(names_in(stub.body), public(dir(outflank._core)))
        for node in stub.body:
            if isinstance(node, ast.ClassDef):
                self.assertEqual(public(names_in(node.body)), public(dir(getattr(outflank._core, node.name))))

    def test_only_the_arrays_need_numpy(self):
        script = """if True:
            import sys
            sys.modules["numpy"] = None
            from outflank import *
            print(Engine(level=1).move(Board()) in Board().legal_moves)
            for call in (lambda: Boards(1), Board().to_numpy):
                try:
                    call()
                except ImportError as error:
                    print(error)"""
        advice = "Boards and Board.to_numpy need NumPy: pip install numpy\n"
        self.assertEqual(run(sys.executable, "-c", script), "True\n" + 2 * advice)

    def test_the_manuals_examples_run(self):
        self.assertTrue(EXAMPLES)
        for example in EXAMPLES:
            run(sys.executable, "-", text=example)

    def test_a_type_checker_accepts_them_and_finds_a_mistake(self):
        pathlib.Path("examples.py").write_text("\n".join(EXAMPLES))
        pathlib.Path("mistake.py").write_text("import outflank\noutflank.Engine().hint()[0].score.upper()\n")
        command = ["/usr/bin/mypy", "--strict", "--python-executable", sys.executable]
        command += ["examples.py", "mistake.py"]
        *errors, _ = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
        self.assertEqual(len(errors), 1, errors)
        self.assertIn('mistake.py:2: error: "float" has no attribute "upper"', errors[0])
