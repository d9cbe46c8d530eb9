"""An effect that changes nothing is neither said nor sounded."""

import pytest

from ce_audio.engine import Card, Match, Play, Rules
from ce_audio.narration import moves
from ce_audio.narration.message import Cue
from ce_audio.narration.wording import VERBOSITIES, Wording
from tests.rigs.table import Seat, deal


def reversals(verbosity, seats, aces, **rules):
    hands = [" ".join([*aces, "5h 6h"]), "9d 4c", "9s 4s"][:seats]
    match = Match(Rules(powers=True, follow="rank", **rules), seats, list.sort, deal=deal(*hands))
    for ace in aces:
        before = match.view(0)
        events = match.apply(Play(Card.from_code(ace)))
    told = moves.tell(Wording(verbosity, ("Sam", "West", "East")[:seats]), events, before, match.view(0))
    return [message.text for message in told if Cue.REVERSE in message.cues or "evers" in message.text]


@pytest.mark.parametrize("verbosity", VERBOSITIES)
@pytest.mark.parametrize("again", [False, True])
def test_two_players_hear_of_no_reversal(verbosity, again):
    assert reversals(verbosity, 2, ["AC"], reverse_skips=again) == []


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_several_reverses_in_one_play_are_told_by_their_outcome(count):
    told = reversals("normal", 3, ["AC", "AD", "AH", "AS"][:count])
    assert told == ["The direction reverses, to anticlockwise."] * (count % 2)


@pytest.mark.parametrize(
    ("rules", "opponents", "idle"), [("switch", 1, True), ("switch", 2, False), ("dutch", 1, False)]
)
def test_the_rules_say_when_a_reverse_changes_nothing(rules, opponents, idle):
    said = Seat(rules=rules, opponents=opponents, terminal=False)("rules")
    assert ("a reverse changes nothing" in " ".join(said)) == idle
