"""Saving the settings keeps what the user wrote in the file."""

from harness import outflank, read, write


def saved(text):
    write("my.ini", text)
    outflank("--config my.ini", input="save settings my.ini\n")
    return read("my.ini")


def test_the_engine_keeps_a_section_for_one_colour_of_the_terminal_game():
    assert saved("depth = 3\n[play.white]\ndepth = 7\n").endswith("depth = 3\n\n[play.white]\ndepth = 7\n")


def test_a_comment_follows_its_setting_into_a_section():
    assert "[black]\ndepth = 3 # shallow\n" in saved("black.depth = 3 # shallow\n")
