import re
from dataclasses import dataclass
from typing import get_args

import pytest

from ce_audio.bots import reasons as r
from ce_audio.bots.advice import Comparison, Explanation, Hint, Misstep, Verdict
from ce_audio.engine import Rank, Suit
from ce_audio.narration.advice import comparison_text, explanation_text, hint_text, misstep_text, remark_text
from tests.engine.positions import action, card, cards

HINTS = [
    ("draw", r.NothingFits(0), "Draw. Nothing fits."),
    ("draw", r.NothingFits(4), "Draw. You have no card that answers the penalty."),
    ("8s", r.GoesOut(), "Play 8S. It empties your hand."),
    ("kc last", r.OnlyCard(), "Call last card. Play KC. It is the only card that fits."),
    ("8s h", r.ShedsWild(1, 1), "Play 8S and name hearts. West has only 1 card."),
    ("3c", r.ShedsMore(1), "Play 3C. That gets rid of 1 card."),
    ("keep", r.KeepsFinisher(), "Keep the card that you drew. It leaves you a card to go out on."),
    ("qc", r.Skips(1), "Play QC. West will miss a turn."),
    ("2c", r.Penalises(2, 4), "Play 2C. East must then answer or draw 4 cards."),
    ("jh", r.PassesSkip(1), "Play JH. West must then answer or miss a turn."),
    ("jh", r.AllDraw(2), "Play JH. The others draw 2 cards."),
    ("jh", r.HoldsDemanded(Rank.KING), "Play JH. You hold a king for your next turn."),
    ("jh", r.Cancels(5), "Play JH. It saves you from drawing 5 cards."),
    ("c", r.HitsGap(1, Suit.CLUBS), "Name clubs. West has no clubs."),
    ("done last", r.KeepsWild(), "Call last card. End your play here. It saves your wild."),
    ("3c", r.KeepsJoker(), "Play 3C. It saves your joker."),
    ("kc", r.ShedsPoints(10), "Play KC. It sheds 10 points."),
    ("h", r.HoldsMore(Suit.HEARTS, 1), "Name hearts. It leaves you 1 card in hearts to follow with."),
    ("3c", r.OnlyWildsLeft(), "Play 3C. The rest of your hand is wild."),
    ("3c", r.CoversSuits(3), "Play 3C. It leaves you cards in 3 suits."),
    ("3c", r.FewFollow(4), "Play 3C. Wilds apart, 4 cards can follow it."),
    ("3c", r.FewFollow(0), "Play 3C. Wilds apart, no card can follow it."),
    (
        "3c",
        r.PlayedOut(2.6, True),
        "Play 3C. Played out over hands that the others could hold, it gained about 3 points a round.",
    ),
    (
        "3c",
        r.PlayedOut(4.2, False),
        "Play 3C. Played out over hands that the others could hold, it won about 4 percent more of the rounds.",
    ),
]
MISSTEPS = [
    ("draw", "3c", r.AvoidsDraw(), "You drew. It was better to play 3C. There was no need to draw."),
    (
        "3c",
        "3c last",
        r.CallsLast(2),
        "You played 3C. It was better to call last card. Forgetting the call costs 2 cards.",
    ),
    ("8s c", "done", r.KeepsWild(), "You played 8S and named clubs. It was better to end your play there."),
    ("keep", "8s c", r.ShedsMore(1), "You kept the card that you drew. It was better to play 8S and name"),
    ("d", "c", r.HitsGap(1, Suit.CLUBS), "You named diamonds. It was better to name clubs. West has no"),
    ("done", "3c", r.ShedsMore(1), "You ended your play. It was better to play 3C."),
    ("3c", "keep", r.KeepsFinisher(), "You played 3C. It was better to keep the card."),
]
REMARKS = [
    (r.WastedWild(card("kc")), "Coach: KC would have saved your wild."),
    (r.HeldWild(2, 50), "Coach: East had 1 card, so it was time to play your wild."),
    (r.EmptySuit(Suit.CLUBS, Suit.HEARTS), "Coach: you have no clubs. Hearts would have been better."),
    (r.KeptCostly(card("kc"), 10), "Coach: KC would have shed more points."),
    (r.IgnoredGap(1, Suit.CLUBS), "Coach: West had no clubs, and you could have left clubs to match."),
]


@dataclass
class CodeWording:
    """All that the advice may ask of a wording. It gives cards as their codes."""

    verbosity: str
    name = ("You", "West", "East").__getitem__
    card = staticmethod(str)

    def cards(self, cards):
        return ", ".join(map(str, cards))

    def suit(self, suit):
        return suit.name.lower()

    def say(self, phrase, **fields):
        return phrase.say(self.verbosity, **fields)


def normal(tell, value):
    """The text at `normal`, once every verbosity has been found well formed."""
    texts = {level: tell(CodeWording(level), value) for level in ("terse", "normal", "full", "braille")}
    assert len(texts["terse"]) <= len(texts["normal"]) <= len(texts["full"])
    for text in texts.values():
        assert re.fullmatch(r"[A-Z0-9][\w ,.:]+\.", text)
        assert not re.search(r"\b\d+\b(?! (card|point|suit|percent))", text), (
            "A bare count sounds like a rank."
        )
    return texts["normal"]


@pytest.mark.parametrize(("move", "reason", "text"), HINTS)
def test_a_hint(move, reason, text):
    assert normal(hint_text, Hint(action(move), reason)) == text


@pytest.mark.parametrize(("mistake", "text"), REMARKS)
def test_a_remark(mistake, text):
    assert normal(remark_text, mistake) == text


@pytest.mark.parametrize(("made", "better", "reason", "start"), MISSTEPS)
def test_a_misstep(made, better, reason, start):
    assert normal(misstep_text, Misstep(None, action(made), Hint(action(better), reason), 3)).startswith(
        start
    )


def test_the_examples_cover_every_reason_and_mistake():
    assert {type(example[-2]) for example in HINTS + MISSTEPS} == set(get_args(r.Reason))
    assert {type(mistake) for mistake, _ in REMARKS} == set(get_args(r.Mistake))


def test_an_explanation_gives_the_whole_turn_and_every_reason():
    explanation = Explanation(Hint(action("4c"), r.ShedsMore(3), cards("4d 5d")), (r.KeepsWild(),))
    assert normal(explanation_text, explanation) == (
        "Play 4C. Then play 4D, 5D. That gets rid of 3 cards. It saves your wild."
    )


@pytest.mark.parametrize(
    ("verdict", "text"),
    [
        (Verdict.UNPLAYABLE, "You cannot play 3C now."),
        (Verdict.THE_HINT, "3C is the hint. It sheds 10 points."),
        (Verdict.ABOUT_EQUAL, "3C is about as good as the hint."),
        (Verdict.WORSE, "3C is a little worse than the hint. Play KC. It sheds 10 points."),
        (Verdict.CLEARLY_WORSE, "3C is clearly worse than the hint. Play KC. It sheds 10 points."),
    ],
)
def test_a_comparison(verdict, text):
    comparison = Comparison(card("3c"), verdict, Hint(action("kc"), r.ShedsPoints(10)))
    assert normal(comparison_text, comparison) == text
