import pytest

from ce_audio.engine import Rules
from ce_audio.options.deal_file import read_deal
from tests.rigs.orca import under_orca
from tests.rigs.table import Seat
from tests.rigs.terminal import GAME, WORKED, WORKED_DEAL

KEY_NAMES = {"return", "tab", "space", "comma", "escape"}


def words(said):
    return " ".join(part for part in said if part not in KEY_NAMES)


@pytest.mark.parametrize("rows", [40, 7], ids=["fresh screen", "scrolling screen"])
def test_each_line_and_browsed_card_is_said_once_and_whole(card, rows):
    twin = Seat(read_deal(WORKED_DEAL, Rules()), browser=print)
    with under_orca([*GAME, *WORKED, "--output", "reader"], card, rows) as orca:
        assert words(orca.heard(until="East 5.")) == " ".join(twin.opening)
        for key, answer in [
            ("Right", "King of clubs, playable."),
            ("Down", "3 of diamonds, does not fit."),
            ("Tab", "King of clubs, playable."),
            ("Tab", "7 of hearts, playable."),
            ("End", "Wild 8 of spades, playable."),
            ("Left", "Queen of hearts, does not fit."),
            ("Home", "King of clubs, playable."),
            ("Return", " ".join(twin("kc"))),
        ]:
            assert words(orca.key(key, until=answer[-12:])) == answer
        assert orca.type("h") == ["h"]
        assert words(orca.key("Return", until="Wild")).count("Your hand") == 1
        for key, name in [("Up", "up"), ("Return", "enter"), ("Down", "down"), ("Escape", "escape")]:
            answer = " ".join(twin.press(name))
            assert words(orca.key(key, until=answer[-12:])) == answer


def test_the_braille_display_rests_on_the_message(card):
    with under_orca([*GAME, *WORKED, "--output", "reader", "--verbosity", "braille"], card) as orca:
        orca.heard(until="wild 8S")
        assert orca.braille.endswith("Play KC 7H wild 8S.")
        orca.key("Right", until="KC fits")
        assert orca.braille == "KC fits"


def test_with_a_braille_display_it_rests_on_the_newest_line_at_any_verbosity(card, home):
    home.mkdir()
    (home / "settings.toml").write_text("braille-display = true")
    with under_orca([*GAME, *WORKED, "--output", "reader"], card, rows=8) as orca:
        orca.heard(until="East 5.")
        assert orca.braille.endswith("East 5.")
        for key, answer in [("Right", "King of clubs, playable."), ("Down", "3 of diamonds, does not fit.")]:
            assert words(orca.key(key, until=answer)).count(answer) == 1
            assert orca.braille == answer
