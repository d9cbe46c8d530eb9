"""What an opponent owes is told once."""

import pytest

from ce_audio.engine import Card, Draw, Match, Play, Rules, seen_by
from ce_audio.narration import moves
from ce_audio.narration.message import Cue
from ce_audio.narration.wording import Wording
from tests.rigs.table import Seat, deal

CARDS = {"2": "draw 2", "4": "skip"}


def heard_of_a_friend(hands, *typed, **rules):
    """By an onlooker, move by move."""
    rules = Rules(cards=CARDS, **rules)
    match, told = Match(rules, len(hands), list.sort, deal=deal(*hands, rules=rules)), []
    for code in typed:
        before = match.view(0)
        action = Draw() if code == "draw" else Play(Card.from_code(code))
        events = [seen_by(event, None) for event in match.apply(action)]
        messages = moves.tell(Wording(names=("Sam", "Ana"), here=()), events, before, match.view(0))
        told.append([message.text for message in messages])
    return told


@pytest.mark.parametrize("stack", ["off", "same"])
@pytest.mark.parametrize("verbosity", ["terse", "normal", "full", "braille"])
def test_a_computers_penalty_is_told_once_and_keeps_its_cue(stack, verbosity):
    you = Seat(deal("2c 9h 9s", "5d 6d"), powers=True, stack=stack, verbosity=verbosity)
    assert " ".join(you("2c")).replace("\xa0", " ").count("2 cards") == 1
    assert [message.cues for message in you.messages if message.event == "drew"] == [(Cue.PENALTY, Cue.DRAW)]
    assert " ".join(you("repeat")).replace("\xa0", " ").count("2 cards") == 1


def test_a_computers_skip_is_told_once():
    you = Seat(deal("4c 4s 9h 9s", "5d 6d 7d"), card="4=skip", answer_skip="add", follow="rank")
    said = [line for line in you("4c 4s") if line.startswith("North")]
    assert said == ["North misses a turn.", "North will miss 2 turns in all."]


def test_a_replay_tells_a_penalty_once():
    you = Seat(deal("2c 9h 9s", "5d 6d"), powers=True, stack="off", terminal=False)
    you("2c")
    assert " ".join(you("replay last")).count("2 cards") == 1


@pytest.mark.parametrize("hand", ["5d 6d 7d", "2d 6d 7d"])
@pytest.mark.parametrize(
    ("stack", "warning"), [("off", "Ana must draw 2 cards."), ("same", "Ana must play a 2, or draw 2 cards.")]
)
def test_a_persons_penalty_is_told_while_they_are_waited_for_whatever_they_hold(hand, stack, warning):
    assert heard_of_a_friend(["2c 9h 9s", hand], "2c", "draw", stack=stack) == [
        ["Sam plays 2 of clubs.", warning],
        ["Ana takes the penalty."],
    ]


def test_a_persons_turns_to_miss_are_counted_once():
    told = heard_of_a_friend(["4c 9h 9s", "4d 6d 7d"], "4c", "4d", "draw", answer_skip="add")
    assert told[1:] == [
        ["Ana plays 4 of diamonds.", "Sam must play a 4, or miss 2 turns."],
        ["Sam misses a turn."],
    ]


def test_a_penalty_that_ends_the_round_had_no_warning_so_its_size_is_told():
    (told,) = heard_of_a_friend(["2c", "5d 6d"], "2c", finish_acts=True)
    assert "Ana takes the penalty and draws 2 cards." in told


def test_a_starter_that_must_be_covered_is_not_called_it():
    you = Seat(deal("5c 6h", "5d 6d"), card="7=cover", starter_acts=True)
    assert "North must cover the starter." in you.opening
