"""The C library as it is installed under $OUTFLANK_PREFIX, used from the current folder."""

import ctypes
import json
import os
import pathlib
import platform
import re
import subprocess
import sys
import unittest

from support import (
    OLD_MACHINE, POSITIONS, ROOT, best_kernels, blocks_in, exported_symbols, make_database, needed_libraries,
    program, replies, run
)

PREFIX = pathlib.Path(os.environ["OUTFLANK_PREFIX"])
LIBRARY = next(PREFIX.rglob("liboutflank.so"))


def compile_with_pkg_config(source, name):
    flags = run("pkg-config", "--with-path", LIBRARY.parent / "pkgconfig", "--cflags", "--libs", "outflank")
    strict = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wstrict-prototypes", "-Werror"]
    flags += f" -Wl,-rpath,{LIBRARY.parent}"
    run("cc", *strict, "-x", "c", "-", "-o", name, *flags.split(), text=source)
    return f"./{name}"


class InstalledLibrary(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.answers = compile_with_pkg_config((ROOT / "tests/bindings/c/answers.c").read_text(), "answers")

    def check_answers(self, launcher, depth, kernels):
        heading, *lines = run(*launcher, self.answers, depth, text="\n".join(POSITIONS)).splitlines()
        version, found_kernels = heading.split()
        self.assertIn(version, run(os.environ["OUTFLANK"], "--version").split())
        self.assertEqual(found_kernels, kernels)
        expected = program("hint", "--depth", depth, "--moves", "3", lines=POSITIONS)
        for line, answer in zip(lines, expected, strict=True):
            typed, brace, rest = line.partition("{")
            fields = ("move", "score", "kind", "depth")
            words = [str(move[field]) for move in answer["moves"] for field in fields]
            self.assertEqual(typed.split(), words)
            reply = json.loads(brace + rest)
            for field in ("board", "moves", "nodes"):
                self.assertEqual(reply[field], answer[field])

    def test_it_gives_the_programs_answers_and_node_counts(self):
        self.check_answers([], "10", best_kernels())

    @unittest.skipUnless(platform.machine() == "x86_64", "it needs x86-64")
    def test_it_does_so_on_an_old_processor(self):
        self.check_answers(OLD_MACHINE, "4", "portable")

    def test_an_error_comes_out_as_a_message(self):
        done = subprocess.run([self.answers, "4"], input="f5f5", capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertEqual(done.stderr, "position: move 2, f5: the square is occupied\n")

    def test_it_exports_what_the_header_declares_and_nothing_else(self):
        declared = re.findall(r"^\w.* (outflank_\w+)\(", (PREFIX / "include/outflank.h").read_text(), re.M)
        self.assertEqual(exported_symbols(LIBRARY), set(declared))

    def test_it_needs_only_libraries_that_every_system_has(self):
        self.assertLessEqual(needed_libraries(LIBRARY), {"libc", "libm", "libgcc_s"})

    def test_another_language_can_load_it(self):
        script = f"""if True:
            import ctypes
            library = ctypes.CDLL("{LIBRARY}")
            library.outflank_open.restype = ctypes.c_void_p
            library.outflank_move.restype = ctypes.c_char_p
            engine = ctypes.c_void_p(library.outflank_open(None))
            print(library.outflank_move(engine, b"f5", None).decode())"""
        self.assertIn(run(sys.executable, "-c", script), ["d6\n", "f6\n"])

    def test_it_answers_every_kind_of_request_as_the_program_does(self):
        library = ctypes.CDLL(str(LIBRARY))
        library.outflank_open.restype = ctypes.c_void_p
        library.outflank_request.restype = ctypes.c_char_p
        database = make_database("c.db")
        settings = (ctypes.c_char_p * 5)(b"database", database.encode(), b"workers", b"1", None)
        engine = ctypes.c_void_p(library.outflank_open(settings))
        shallow = {"settings": {"depth": 2, "seed": 1}}
        requests = [
            {"op": "cancel_all"},
            {"op": "play", "position": "f5", "move": "d6"},
            {"op": "move", "position": "f5d6", "only": ["c7"], "clock": {"seconds": 60}} | shallow,
            {"op": "opening", "position": "f5d6c3d3c4"},
            {"op": "book", "position": "f5d6"},
            {"op": "games", "position": "f5d6", "player": "möss"},
            {"op": "analyze", "position": "f5d6c3", "turns": [2], "priority": 3} | shallow,
        ]
        found = [json.loads(library.outflank_request(engine, json.dumps(request).encode(), None, None, None))
                 for request in requests]
        library.outflank_close(engine)
        self.assertEqual([reply for reply in found if "error" in reply], [])
        self.assertEqual(found, replies(*requests, flags=["--database", database]))

    def test_the_manuals_example_builds_with_cmake(self):
        project = pathlib.Path("example")
        project.mkdir()
        (project / "CMakeLists.txt").write_text(blocks_in("docs/c.md", "cmake")[0])
        (project / "main.c").write_text(blocks_in("docs/c.md", "c")[0])
        run("cmake", "-S", project, "-B", project / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        run("cmake", "--build", project / "build")
        [expected] = program("hint", "--depth", "12", lines=["f5d6"])
        self.assertEqual(run(project / "build/example").split()[0], expected["moves"][0]["move"])

    def test_a_build_names_every_library_that_it_lacks(self):
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("fmt", "ICU")]
        command = ["cmake", "-S", ROOT, "-B", "lacking", "--preset", "c", *hidden]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("apt-get install libfmt-dev libicu-dev\n", done.stderr)
