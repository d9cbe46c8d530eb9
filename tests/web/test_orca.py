import pytest

from tests.rigs.browser import NOWHERE_ELSE
from tests.rigs.orca import under_orca
from tests.rigs.site import site
from tests.rigs.table import deal

pytestmark = pytest.mark.system
CHROMIUM = [
    "chromium",
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--password-store=basic",
    *NOWHERE_ELSE,
]


def test_a_whole_round_has_each_fact_said_once_and_the_focus_never_lost(card):
    def press(key, *facts):
        said = orca.key(key, until=facts[-1])
        assert [" ".join(said).count(fact) for fact in facts] == [1] * len(facts), said
        assert "CUT" not in said[next(place for place, part in enumerate(said) if facts[-1] in part) :], said

    with (
        site(deal("kc 3d 8s", "9c 2c 5s 6s js", stock="4h qh")) as served,
        under_orca([*CHROMIUM, f"--app={served.link}"], card, terminal=False) as orca,
    ):
        orca.heard(until="Is a screen reader reading this?")
        press("Tab", "Yes, my screen reader")
        press("Return", "King of clubs, playable", "Round 1.", "Your turn. Match clubs or 7.")
        press("Return", "You play king of clubs.", "North plays", "Your turn.")
        for _ in range(2):
            press("Return", "3 of diamonds does not fit.")
        press("Tab", "Wild 8 of spades, playable")
        press("Return", "diamonds, 1 card held", "Name a suit.")
        press("Return", "3 of diamonds, playable", "You play wild 8 of spades", "North draws", "Your turn.")
        press("Return", "Next round", "You win the round.", "Scores:")
