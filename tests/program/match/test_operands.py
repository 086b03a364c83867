"""Players may be typed without `--player`."""
from harness import refused
from harness.matches import match, pairings, write_launcher


def test_operands_are_players():
    match("sirius vega --games 4 --seed 1 --out m")
    assert pairings("--player sirius --player vega --games 6 --out m --resume") == [
        "sirius against vega: 6 games"]
    assert pairings("vega --player sirius --games 2") == ["sirius against vega: 2 games"]


def test_an_operand_may_be_the_path_of_a_program():
    write_launcher("engine", "mock_engine")
    assert pairings("./engine vega --games 2", env={"MOCK_NAME": "Mock"}) == ["Mock against vega: 2 games"]


def test_one_player_or_an_unknown_one_is_refused():
    refused("match sirius", status=2, saying="at least two players")
    refused("match sirius veag", status=2, saying="veag")
