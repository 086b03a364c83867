"""Runs the referee, and reads its reports and files."""
import re
from pathlib import Path

from .files import lines_with, read, write
from .processes import outflank


def match(*arguments, **options):
    __tracebackhide__ = True
    return outflank("match", *arguments, **options)


def pairings(*arguments, **options):
    """The line that heads each pairing of the report, such as `vega against random: 4 games`."""
    return lines_with(match(*arguments, **options).out, " against ")


def ggf_moves(game):
    """Each move in a line of GGF, with its score and time if it has them, such as `C5/1.00/0.002`."""
    return re.findall(r"(?<=\])[BW]\[([^]]*)", game)


def keep_games(path, count):
    """Cuts a match file after so many games."""
    write(path, "".join(read(path).splitlines(keepends=True)[:count]))


def tear(path):
    """Cuts a match file in the middle of its last game, as a kill may."""
    write(path, read(path)[:-20])


def write_launcher(path, command):
    """Makes a program of its own out of a command. The referee knows programs by their bytes."""
    write(path, f"#!/bin/sh\nexec {command}\n")
    Path(path).chmod(0o755)
