import pytest

from ce_audio.engine import Played
from ce_audio.narration.nouns import card_name
from tests.rigs.listener import named
from tests.rigs.table import Seat, deal


def table(**flags):
    return Seat(deal("kc 3d 8s", "9h 4s js", stock="2h"), humans=2, names=("Sam", "Ana"), **flags)


def test_nothing_private_is_said_unasked():
    keyboard = table()
    assert keyboard.opening == [
        "Classic rules.",
        "Round 1. Sam leads. The starter is 7 of clubs.",
        "Sam's turn. Match clubs or 7. Cards: Ana 3.",
    ]
    assert keyboard("p") == ["Sam can play king of clubs, wild 8 of spades."]
    assert keyboard("d") == ["You cannot draw while a card fits. Type P to hear what fits."]
    assert keyboard("kc") == ["Sam plays king of clubs.", "Ana's turn. Match clubs or king. Cards: Sam 2."]
    assert keyboard("d")[0] == "Ana draws, passes."
    assert keyboard("8") == ["Name a suit: S, H, D or C."]
    keyboard("d")
    assert keyboard("h")[0].endswith("Last drawn: 2 of hearts.")


@pytest.mark.parametrize("rules", ["classic", "switch", "countdown"])
def test_no_retelling_gives_away_another_persons_cards(rules):
    keyboard = Seat(humans=3, opponents=1, rules=rules, level="easy", coach=True, sort="rank")
    known = {seat: set() for seat in range(3)}
    for _ in range(12):
        view = keyboard.view
        played = [event.card for event in view.history if isinstance(event, Played)]
        known[view.seat] |= {card_name(card) for card in (*view.hand, *played, view.history[0].starter)}
        retold = keyboard("log 500") + keyboard("repeat") + [keyboard(",")[0] for _ in range(9)]
        assert {" of ".join(card) for card in named(" ".join(retold).lower())} <= known[view.seat]
        for question in (
            "hand",
            "playable",
            "hint",
            *(str(card) for card in view.hand if card not in view.playable),
        ):
            keyboard(question)
        keyboard.press("right")
        keyboard.move()
        assert keyboard.viewpoint.in_play
