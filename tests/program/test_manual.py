"""The manual says what the program does. To check one page, add `-k commands.md` or the like.

Two kinds of fenced block are examples. In a `sh` block, the lines that start with `$ ` run in bash, and one
that ends with a backslash continues on the next. In a `gtp` block, the lines that start with `> ` go to the
engine. The other lines are the expected output, without GTP's blank lines. There `...` stands for any text
within a line, and a line that is only `...` stands for any number of lines.

Each example runs in a folder of its own. In a page that is a walk, each step uses what earlier steps made,
so its examples are joined into one.
"""
import re
import shutil
import sys

import pytest

from harness import ROOT, code_blocks, gtp, outflank, read, run

PAGES = [path.relative_to(ROOT) for pattern in ("*.md", "docs/*.md") for path in sorted(ROOT.glob(pattern))]
WALKS = {"preparing.md"}


def examples(language):
    def blocks_of(page):
        blocks = code_blocks(page, language)
        return ["".join(blocks)] if blocks and page.name in WALKS else blocks

    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES for number, block in enumerate(blocks_of(page), 1)]


def as_pattern(expected):
    return "".join(
        r"(.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in expected.splitlines())


def check_output(lines, expected):
    printed = "".join(f"{line.rstrip(' ')}\n" for line in lines)
    # The second comparison is for pytest to show the difference.
    assert re.fullmatch(as_pattern(expected), printed) or printed == expected


def test_an_ellipsis_stands_for_part_of_a_line_or_for_whole_lines():
    check_output(["a1 b2", "c3", "d4", "e5"], "a1 ...\n...\ne5\n")
    for expected in ("a1 ...\n", "a1 b2\n...\nd4\n", "a. b2\n...\n"):
        with pytest.raises(AssertionError):
            check_output(["a1 b2", "c3", "d4", "e5"], expected)


def test_the_reference_has_every_setting_and_command_as_the_program_describes_it():
    # Some settings are only the engine's, and some only the terminal's.
    engine_help, engine_settings = (reply[2:].splitlines() for reply in gtp("help", "get", flags=""))
    terminal = outflank("play", input="help all\nget\n").lines
    defaults = dict(line.split() for line in terminal + engine_settings if len(line.split()) == 2)

    def cell(text):
        return text.replace("|", r"\|")

    rows = set()
    for line in engine_help + [line for line in terminal if re.match(r"set [a-z-]+ \S+: ", line)]:
        usage, _, description = line.partition(": ")
        if setting := re.fullmatch(r"set ([a-z-]+) (\S+)", usage):
            name, values = setting.groups()
            rows.add(f"| `{name}` | `{cell(values)}` | `{defaults[name]}` | {description} |")
        else:
            rows.add(f"| `{cell(usage)}` | {description} |")
    for name in ("genmove [COLOUR]", "ponder", "cell-size"):
        assert any(row.startswith(f"| `{name}` |") for row in rows)
    assert rows - {line for page in PAGES for line in read(ROOT / page).splitlines()} == set()


def test_the_manual_has_examples_to_run():
    assert len(examples("sh")) >= 8


@pytest.mark.slow
@pytest.mark.parametrize("block", examples("sh"))
def test_a_shell_example_prints_what_the_manual_says(block):
    command = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.MULTILINE)
    for program in ("parallel", "curl", "/usr/games/gtp-rhino"):
        if f"{program} " in block and not shutil.which(program):
            pytest.skip(f"there is no {program}")
    check_output(run("bash -ec", ["".join(command.findall(block))]).lines, command.sub("", block))


@pytest.mark.slow
@pytest.mark.parametrize("block", examples("gtp"))
def test_a_dialogue_goes_as_the_manual_says(block):
    command = re.compile(r"^> (.*)\n", re.MULTILINE)
    replies = gtp(*command.findall(block), flags="")
    check_output([line for reply in replies for line in reply.splitlines() if line], command.sub("", block))


@pytest.mark.slow
@pytest.mark.parametrize("page, printed", [
    ("hints.md", r"start [a-h][1-8] \S+\nf5f6e6f4g5 [a-h][1-8] \S+\n"),
    ("gtp.md", r"([a-h][1-8]){9,60}\n([BW]\+\d+|0)\n"),
])
def test_an_example_that_runs_the_program_from_python_works(page, printed):
    [example] = code_blocks(f"docs/{page}", "python")
    result = run([sys.executable, "-"], input=example)
    assert result.err == ""
    assert re.fullmatch(printed, result.out)


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_link_leads_to_a_file_and_a_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", read(path), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    for link in re.findall(r"\]\(([^):\s]+)\)", read(ROOT / page)):
        name, _, anchor = link.partition("#")
        target = ROOT / page.parent / name if name else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
