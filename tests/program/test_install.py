import os

import pytest

from harness import BUILD, code_blocks, has_contents, outflank, run, write
from harness.othello import position_after


def test_the_manual_page_has_every_subcommand_step_and_setting():
    page = outflank("manual").out
    for part in (".SH SOLVE\n", ".SH TRAIN MERGE\n", r"\-\-exact\-empties", r"\-o, \-\-out", "genmove"):
        assert part in page


@pytest.mark.parametrize("typed, offered", [
    ("ma", "match manual"),
    ("train se", "selfplay"),
    ("train fit games --ep", "--epochs"),
    ("--depth 3 --protocol ''", "gtp nboard xboard cassio json"),
    ("match --player si", "sirius"),
    ("play --strategy si", "sirius"),
    ("evolve --opponent ve", "vega"),
    ("db show --player si", ""),
    ("solve ''", ""),
    ("hint --position ''", ""),
])
def test_bash_completes_subcommands_steps_flags_and_values(typed, offered):
    assert run("press_tab.sh", typed).out == f"{offered}\n"


@pytest.mark.install
def test_an_installation_works_and_the_manuals_example_links_its_library(own_folder):
    run("cmake --install", BUILD, "--prefix first")
    os.rename("first", "moved")
    assert has_contents("moved/share/man/man6/outflank.6")
    assert has_contents("moved/share/bash-completion/completions/outflank")
    assert run("moved/bin/outflank perft 3").out.split()[-1] == "56"

    write("example/CMakeLists.txt", code_blocks("docs/installing.md", "cmake")[0])
    write("example/main.cpp", code_blocks("docs/installing.md", "cpp")[0])
    run("cmake -S example -B build -G Ninja", [f"-DCMAKE_PREFIX_PATH={own_folder / 'moved'}"])
    run("cmake --build build")
    assert run("build/example").lines[0] in position_after("f5d6c3").moves()
