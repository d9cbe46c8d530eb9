"""Whether the best command of a ranking is acted on, asked about or not understood."""

import math
import re
from typing import NamedTuple

import numpy as np

from ce_audio.engine import Suit

from .endpoint import Voice
from .grammar import card_played, command_for, most_letters
from .heard import NOT_UNDERSTOOD, Heard
from .search import Ranking


class _Bar(NamedTuple):
    """What a command needs to be acted on with no question, in log probabilities."""

    score: float
    score_if_unwritten: float
    """Where the free transcript has other words."""
    lead: float
    """Over the next best command."""


# The more a mistake costs, the higher the bar.
_SURE_OF_CARD_IN_NOISE = _Bar(1.0, 1.0, 4.0)
_SURE_OF_CARD = _Bar(-1.0, 0.0, 2.0)
_SURE_OF_CHANGE = _Bar(-1.0, 0.0, 1.0)
_SURE_OF_REST = _Bar(-2.5, -2.0, 0.3)
# Almost any grunt is near to "no", and a real one is written down as it is.
_SURE_OF_NO = _Bar(-1.0, 2.0, 1.0)
_WORTH_ASKING = -4.5
_SCORE_BEYOND_DOUBT = 3.0
_FURTHER_LEAD_BEYOND_DOUBT = 1.0

# A score is measured against the free transcript, so any command looks good beside talk that baffles the model,
# such as a spelled name. These are the least that the command's own log probability may be.
_SURE_FIT = -4.0
_FIT_WORTH_ASKING = -7.0

# "Hand diamonds" is a sound away from "ten diamonds". A card needs this lead over such a command.
_LEAD_OVER_SUIT_COMMAND = 4.0

# The model can pass over most of a long utterance. This is about twice the time that a phrase usually takes.
_SECONDS_FOR_ANY_PHRASE, _SECONDS_A_LETTER = 0.7, 0.08

# Someone is spelling or counting.
_LETTERS_AND_DIGITS = re.compile(r"(?:[\W\d]|\b[A-Za-z]\b)+")

# Clarity, in decibels. Between the two, a card's bar slides.
_NOISY, _QUIET = 25.0, 45.0

_SUITS = {suit.name.lower() for suit in Suit}
_CHANGES = {"draw", "pass", "keep", "done", "last", "next", "previous", "back", "yes", "menu"}
_CHANGES |= {"mute", "unmute", "voice", "daily", "ladder", "retry", *_SUITS}
_CHANGES |= {"host", "start", "away", "here", "alone", "nudge", "stand"}

# The model doubts that there are words even in a clear "yes", but of a beep or a bang it is surer.
_WORDLESS = math.log(0.98)


def judge(ranking: Ranking, voice: Voice) -> Heard | None:
    """None if the sound is mere noise."""
    if ranking.wordless > _WORDLESS:
        return None
    if not ranking.commands:
        return NOT_UNDERSTOOD
    command, score = ranking.commands[0]
    if score < _WORTH_ASKING or score + ranking.likelihood < _FIT_WORTH_ASKING:
        return NOT_UNDERSTOOD
    in_time = voice.seconds <= _SECONDS_FOR_ANY_PHRASE + _SECONDS_A_LETTER * most_letters(command)
    plausible = in_time and not _LETTERS_AND_DIGITS.fullmatch(ranking.transcript)
    return Heard(command, sure=plausible and _clears(ranking, _bar(command, voice.clarity)))


def needs_second_hearing(first: Ranking, voice: Voice) -> bool:
    """It doubles the work, so mere noise and what is beyond doubt go without."""
    if first.wordless > _WORDLESS:
        return False
    if not first.commands:
        return True
    usual = _bar(first.commands[0][0], voice.clarity)
    beyond_doubt = _Bar(_SCORE_BEYOND_DOUBT, _SCORE_BEYOND_DOUBT, usual.lead + _FURTHER_LEAD_BEYOND_DOUBT)
    return not _clears(first, beyond_doubt)


def _bar(command: str, clarity: float) -> _Bar:
    if command == "no":
        return _SURE_OF_NO
    # Alone, "play" plays the card on offer.
    if card_played(command) or command == "play":
        # Noise hides the consonant that tells "ace" from "eight", and the model is then wrong with confidence.
        ends = zip(_SURE_OF_CARD_IN_NOISE, _SURE_OF_CARD, strict=True)
        return _Bar(*(float(np.interp(clarity, (_NOISY, _QUIET), pair)) for pair in ends))
    return _SURE_OF_CHANGE if command.split()[0] in _CHANGES else _SURE_OF_REST


def _clears(ranking: Ranking, bar: _Bar) -> bool:
    (command, score), *others = ranking.commands
    least = bar.score if command_for(ranking.transcript) == command else bar.score_if_unwritten
    if score <= least or score + ranking.likelihood <= _SURE_FIT:
        return False
    return all(score - rival > _lead_needed(command, other, bar.lead) for other, rival in others)


def _lead_needed(command: str, rival: str, usual: float) -> float:
    if card_played(command):
        # The same card, without the suit or the call that followed it, is no rival.
        if command.startswith(rival):
            return -math.inf
        if not card_played(rival) and rival.split()[-1] in _SUITS:
            return max(usual, _LEAD_OVER_SUIT_COMMAND)
    return usual
