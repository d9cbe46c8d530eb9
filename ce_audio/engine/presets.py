"""The sets of rules that have names."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from .choices import Scoring
from .rules import CLASSIC, Rules

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": CLASSIC,
        "traditional": Rules(draw=None, free_draw=True, last_card=True, scoring=Scoring.WINNER),
        "switch": Rules(draw=None, free_draw=True, last_card=True, powers=True, scoring=Scoring.WINNER),
        "countdown": Rules(free_draw=True, scoring=Scoring.COUNTDOWN),
    }
)

_PASSING = {"free_draw": True, "keep_drawn": True, "last_card": True}
_PICTURES = {"ace": 11, "king": 4, "queen": 3}


def _game(cards: dict[str, str], **rules: Any) -> Rules:
    return Rules.from_data({"cards": {"8": "plain"} | cards, **rules})


REGIONAL_GAMES: Mapping[str, Rules] = MappingProxyType(
    {
        "german": _game(
            {"jack": "wild", "7": "draw 2", "8": "skip"},
            **_PASSING,
            pack=32,
            hand=5,
            wild_on_wild=False,
            values=_PICTURES | {"jack": 20},
        ),
        "dutch": _game(
            {"jack": "wild", "2": "draw 2", "joker": "draw 5", "8": "skip", "ace": "reverse"}
            | {"7": "again", "king": "again"},
            **_PASSING,
            jokers=2,
            hand=7,
            stack="any",
            play_after_penalty=True,
            reverse_skips=True,
            special_finish=False,
            scoring="single",
        ),
        "british": _game(
            {"ace": "wild", "2": "draw 2", "black jack": "draw 5", "red jack": "cancel"}
            | {"8": "skip", "king": "reverse"},
            **_PASSING,
            hand=7,
            follow="run",
            scoring="single",
        ),
        "russian": _game(
            {"queen": "wild", "6": "draw 1", "7": "draw 2", "king of spades": "draw 4"}
            | {"ace": "skip", "9": "cover"},
            pack=36,
            hand=5,
            stack="off",
            starter_acts=True,
            finish_acts=True,
            finish={"queen": -20, "queen of spades": -40},
            values=_PICTURES | {"jack": 2, "9": 0},
            scoring="knockout",
            target=101,
        ),
        "czech": _game(
            {"queen": "wild", "7": "draw 2", "ace": "skip"},
            pack=32,
            hand=4,
            answer_skip="pass",
            starter_acts=True,
            free_draw=True,
            play_drawn=False,
            scoring="single",
        ),
        "polish": _game(
            {"ace": "wild", "2": "draw 2", "3": "draw 3", "4": "skip", "jack": "demand"}
            | {"king of hearts": "draw 5", "king of spades": "draw 5"},
            **_PASSING,
            hand=5,
            stack="any",
            answer_skip="add",
            follow="rank",
            forgot=5,
            scoring="places",
        ),
        "swiss": _game(
            {"jack": "wild", "7": "draw 2", "8": "skip", "10": "reverse", "ace": "cover"},
            pack=36,
            hand=5,
            last_card=True,
            scoring="places",
        ),
        "french": _game(
            {"8": "wild, shield", "ace": "draw 2", "joker": "draw 5", "7": "skip"}
            | {"10": "again", "jack": "reverse"},
            **_PASSING,
            jokers=2,
            hand=7,
            values={"8": 32, "ace": 20},
            target=200,
        ),
    }
)
