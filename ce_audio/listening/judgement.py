"""Whether the best command of a ranking is acted on, asked about or not understood."""

import math
from typing import NamedTuple

import numpy as np

from ce_audio.engine import Suit

from .grammar import card_played
from .heard import NOT_UNDERSTOOD, Heard
from .search import Ranking


class _Bar(NamedTuple):
    """What a command needs to be acted on with no question, in log probabilities."""

    score: float
    lead: float
    """Over the next best command."""


# Set on the benchmark's tuning voices. The more a mistake costs, the higher the bar.
_SURE_OF_CARD_IN_NOISE = _Bar(1.0, 4.0)
_SURE_OF_CARD = _Bar(-1.0, 2.0)
_SURE_OF_CHANGE = _Bar(-1.0, 1.0)
_SURE_OF_REST = _Bar(-2.5, 0.3)
_WORTH_ASKING = -4.5
_SCORE_BEYOND_DOUBT = 3.0
_FURTHER_LEAD_BEYOND_DOUBT = 1.0

# Clarity, in decibels. Between the two, a card's bar slides.
_NOISY, _QUIET = 25.0, 45.0

_CHANGES = {"draw", "pass", "keep", "done", "last", "next", "previous", "back", "yes", "no", "menu"}
_CHANGES |= {"mute", "unmute", "voice", *(suit.name.lower() for suit in Suit)}

# The model doubts that there are words even in a clear "yes", but of a beep or a bang it is surer.
_WORDLESS = math.log(0.98)


def judge(ranking: Ranking, clarity: float) -> Heard | None:
    """None if the sound is mere noise. `clarity` is how far it stands above the room's, in decibels."""
    if ranking.wordless > _WORDLESS:
        return None
    if not ranking.commands or ranking.commands[0][1] < _WORTH_ASKING:
        return NOT_UNDERSTOOD
    command = ranking.commands[0][0]
    return Heard(command, sure=_clears(ranking, _bar(command, clarity)))


def needs_second_hearing(first: Ranking, clarity: float) -> bool:
    """It doubles the work, so mere noise and what is beyond doubt go without."""
    if first.wordless > _WORDLESS:
        return False
    if not first.commands:
        return True
    usual = _bar(first.commands[0][0], clarity)
    return not _clears(first, _Bar(_SCORE_BEYOND_DOUBT, usual.lead + _FURTHER_LEAD_BEYOND_DOUBT))


def _bar(command: str, clarity: float) -> _Bar:
    # Alone, "play" plays the card on offer.
    if card_played(command) or command == "play":
        # Noise hides the consonant that tells "ace" from "eight", and the model is then wrong with confidence.
        ends = zip(_SURE_OF_CARD_IN_NOISE, _SURE_OF_CARD, strict=True)
        return _Bar(*(float(np.interp(clarity, (_NOISY, _QUIET), pair)) for pair in ends))
    return _SURE_OF_CHANGE if command.split()[0] in _CHANGES else _SURE_OF_REST


def _clears(ranking: Ranking, bar: _Bar) -> bool:
    (command, score), *others = ranking.commands
    if card_played(command):
        # The same card, without the suit or the call that followed it, is no rival.
        others = [(other, rival) for other, rival in others if not command.startswith(other)]
    return score > bar.score and all(score - rival > bar.lead for _, rival in others)
