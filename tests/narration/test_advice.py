import re
from typing import get_args

import pytest

from ce_audio.bots import reasons as r
from ce_audio.bots.advice import Hint
from ce_audio.engine import Rank, Suit
from ce_audio.narration.advice import hint_text, remark_text
from ce_audio.narration.wording import VERBOSITIES, Wording
from tests.engine.positions import action, card

HINTS = [
    ("draw", r.NothingFits(0), "Draw. Nothing fits."),
    ("draw", r.NothingFits(4), "Draw. You have no 2 to pass the penalty on."),
    ("8s", r.GoesOut(), "Play wild 8 of spades. It empties your hand."),
    ("kc last", r.OnlyCard(), "Call last card. Play king of clubs. It is the only card that fits."),
    ("8s h", r.ShedsWild(1, 1), "Play wild 8 of spades and name hearts. West has only 1 card."),
    ("qc", r.Hinders(1, Rank.QUEEN), "Play queen of clubs. West will miss a turn."),
    ("2c", r.Hinders(2, Rank.TWO), "Play 2 of clubs. East must then play a 2 or draw."),
    ("c", r.HitsGap(1, Suit.CLUBS), "Name clubs. West has no clubs."),
    ("3c", r.KeepsWild(), "Play 3 of clubs. It saves your wild."),
    ("kc", r.ShedsPoints(10), "Play king of clubs. It sheds 10 points."),
    ("h", r.HoldsMore(Suit.HEARTS, 1), "Name hearts. It leaves you 1 heart to follow with."),
    ("3c", r.OnlyWildsLeft(), "Play 3 of clubs. The rest of your hand is wild."),
    ("3c", r.CoversSuits(3), "Play 3 of clubs. It leaves you cards in 3 suits."),
    ("3c", r.FewFollow(4), "Play 3 of clubs. Wilds apart, 4 cards can follow it."),
    ("3c", r.FewFollow(0), "Play 3 of clubs. Only a wild can follow it."),
]
REMARKS = [
    (r.WastedWild(card("kc")), "Coach: king of clubs would have saved your wild."),
    (r.HeldWild(2, 50), "Coach: East had 1 card, so it was time to play your wild."),
    (r.EmptySuit(Suit.CLUBS, Suit.HEARTS), "Coach: you have no clubs. Hearts would have been better."),
    (r.KeptCostly(card("kc")), "Coach: king of clubs would have shed more points."),
    (r.IgnoredGap(1, Suit.CLUBS), "Coach: West had no clubs, and you could have left clubs to match."),
]


def wording(verbosity):
    return Wording(verbosity, ("You", "West", "East"))


def check(texts, normal):
    assert texts["normal"] == normal
    assert len(texts["terse"]) <= len(normal) <= len(texts["full"])
    for text in texts.values():
        assert re.fullmatch(r"[A-Z0-9][\w ,.:]+\.", text)


@pytest.mark.parametrize(("move", "reason", "normal"), HINTS)
def test_a_hint_in_every_verbosity(move, reason, normal):
    advice = Hint(action(move), reason, Rank.EIGHT)
    check({verbosity: hint_text(wording(verbosity), advice) for verbosity in VERBOSITIES}, normal)


@pytest.mark.parametrize(("mistake", "normal"), REMARKS)
def test_a_remark_in_every_verbosity(mistake, normal):
    check({verbosity: remark_text(wording(verbosity), mistake) for verbosity in VERBOSITIES}, normal)


def test_the_examples_cover_every_reason_and_mistake():
    assert {type(reason) for _, reason, _ in HINTS} == set(get_args(r.Reason))
    assert {type(mistake) for mistake, _ in REMARKS} == set(get_args(r.Mistake))


def test_braille_uses_card_codes_and_a_countdown_wild_is_called_wild():
    advice = Hint(action("5s h"), r.HoldsMore(Suit.HEARTS, 2), Rank.FIVE)
    assert hint_text(wording("braille"), advice) == "Play wild 5S, hearts. 2 hearts left."
