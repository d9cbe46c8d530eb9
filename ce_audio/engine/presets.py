"""The sets of rules that have names."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from .choices import Follow, Scoring, Stack
from .rules import CLASSIC, Rules

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": CLASSIC,
        "traditional": Rules(draw=None, free_draw=True, last_card=True, scoring=Scoring.WINNER),
        "switch": Rules(draw=None, free_draw=True, last_card=True, powers=True, scoring=Scoring.WINNER),
        "countdown": Rules(free_draw=True, scoring=Scoring.COUNTDOWN),
    }
)

_REGIONAL = Rules(free_draw=True, keep_drawn=True, last_card=True, cards=(("8", "skip"),))

REGIONAL_GAMES: Mapping[str, Rules] = MappingProxyType(
    {
        "german": replace(_REGIONAL, pack=32, hand=5, wild_on_wild=False)
        .with_cards({"jack": "wild", "7": "draw 2"})
        .with_values({"jack": 20, "ace": 11, "king": 4, "queen": 3}),
        "dutch": replace(
            _REGIONAL,
            jokers=2,
            hand=7,
            stack=Stack.ANY,
            play_after_penalty=True,
            reverse_skips=True,
            special_finish=False,
            scoring=Scoring.SINGLE,
        ).with_cards(
            {
                "jack": "wild",
                "2": "draw 2",
                "joker": "draw 5",
                "ace": "reverse",
                "7": "again",
                "king": "again",
            }
        ),
        "british": replace(_REGIONAL, hand=7, follow=Follow.RUN, scoring=Scoring.SINGLE).with_cards(
            {"ace": "wild", "2": "draw 2", "black jack": "draw 5", "red jack": "cancel", "king": "reverse"}
        ),
    }
)
