"""What a seat is told of a match, with no network in the way."""

import copy
import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from ce_audio.bots import advice
from ce_audio.bots.memory import gaps
from ce_audio.engine import (
    Done,
    Draw,
    IllegalAction,
    Keep,
    Kept,
    Match,
    NameSuit,
    NextRound,
    Phase,
    Play,
    Rules,
    Stopped,
    Suit,
)
from ce_audio.narration import hand, moves, position, turn
from ce_audio.narration.wording import Wording
from ce_audio.network.checking import check
from ce_audio.network.possible import is_possible
from ce_audio.table.packing import Unreadable, pack, unpack
from ce_audio.table.recorded_match import ONLOOKER
from tests.engine.random_rules import random_rules
from tests.network.matches import NAMES, act, random_match, table_for
from tests.rigs.table import cards, deal


def told_to(table, seat):
    updates = table.updates(ONLOOKER if seat is None else seat, 0)
    return [replace(update, number=number) for number, update in enumerate(updates)]


def packed(updates):
    return [pack(update, updates[n - 1].view if n else None) for n, update in enumerate(updates)]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("seat", [1, None])
def test_a_guest_reads_back_just_what_was_packed(seed, seat):
    table = random_match(seed)
    updates, before = told_to(table, seat), None
    for update, text in zip(updates, packed(updates), strict=True):
        assert unpack(text, update.number, table.setup, seat, before) == update
        assert is_possible(update, before, seated=seat is not None)
        before = update.view


@pytest.mark.parametrize("seed", range(6))
def test_only_the_player_is_told_of_a_card_kept_or_a_play_ended_early(seed):
    table = random_match(seed, keep_drawn=True, follow="run")
    own = [update for seat in range(3) for update in table.updates(seat, 0) if update.mover == seat]
    hidden = [e for update in own for e in update.events if isinstance(e, Kept | Stopped)]
    told = [e for update in told_to(table, 1) for e in update.events if isinstance(e, Kept | Stopped)]
    assert {event.seat for event in hidden} - {1}
    assert told == [event for event in hidden if event.seat == 1]


def sent_to_ana(rules, own_hand, stock, *actions):
    table = table_for(rules, deal=deal(own_hand, "2d 3d 4d", "2h 3h 4h", stock=stock, rules=rules))
    act(table, *actions)
    return packed(told_to(table, 1))


def test_a_card_kept_is_sent_exactly_as_a_pass_is():
    rules = Rules(keep_drawn=True)
    passed = sent_to_ana(rules, "2s 3s", "9s", Draw())
    assert sent_to_ana(rules, "2s 3s", "9c", Draw(), Keep()) == passed
    assert sent_to_ana(rules, "2s 3s", "9c", Draw()) == passed[:1]


@pytest.mark.parametrize("others", ["", " ks"])
def test_a_play_ended_early_is_sent_exactly_as_an_ordinary_one_is(others):
    rules, (five, eight) = Rules(follow="rank", last_card=True), cards("5c 8c")
    plain = sent_to_ana(rules, f"5c 6s{others}", "", Play(five, last=True))
    assert sent_to_ana(rules, f"5c 5s{others}", "", Play(five), Done(last=True)) == plain
    wild = sent_to_ana(rules, f"8c 6s{others}", "", Play(eight, Suit.HEARTS, True))
    assert sent_to_ana(rules, f"8c 8s{others}", "", Play(eight), Done(True), NameSuit(Suit.HEARTS)) == wild


def outcome(attempt, *arguments):
    try:
        attempt(*arguments)
    except IllegalAction as error:
        return type(error)
    return None


@pytest.mark.parametrize("seed", range(8))
def test_a_guest_refuses_just_what_the_engine_does_and_for_the_same_reason(seed):
    luck = Random(seed)
    match = Match(random_rules(luck, 3), 3, luck.shuffle)
    for _ in range(25):
        view = match.view(match.turn)
        plays = [Play(card, suit) for card in {*view.hand[-5:], view.top} for suit in (None, Suit.HEARTS)]
        for action in [*plays, Draw(), Keep(), Done(), NameSuit(Suit.CLUBS), NextRound()]:
            found = outcome(check, view, action)
            assert found == outcome((match if found else copy.deepcopy(match)).apply, action), action
        if view.phase is not Phase.MATCH_OVER:
            match.apply(luck.choice(view.legal_actions))


def spoiled(luck, value, donors):
    """With one part, at any depth, replaced or left out."""
    if isinstance(value, list) and value and luck.random() < 0.9:
        place = luck.randrange(len(value))
        middle = [] if luck.random() < 0.15 else [spoiled(luck, value[place], donors)]
        return [*value[:place], *middle, *value[place + 1 :]]
    alike = [each for each in donors if type(each) is type(value)]
    return luck.choice(
        alike if alike and luck.random() < 0.8 else [None, -1, 14, 10**9, "", "JK", [], [[]], {}]
    )


def parts(value):
    yield value
    for part in value if isinstance(value, list) else ():
        yield from parts(part)


@pytest.mark.parametrize("seed", range(6))
def test_a_spoiled_move_is_either_refused_or_can_be_told_and_asked_about(seed):
    luck, table = Random(seed), random_match(seed, 60)
    updates, wording = told_to(table, 1), Wording(names=NAMES, here=(1,))
    texts = [json.loads(text) for text in packed(updates)]
    donors, accepted = [part for text in texts for part in parts(text)], 0
    for _ in range(200):
        number = luck.randrange(1, len(texts))
        before = updates[number - 1].view
        with suppress(Unreadable):
            update = unpack(json.dumps(spoiled(luck, texts[number], donors)), number, table.setup, 1, before)
            if not is_possible(update, before, seated=True):
                continue
            accepted += 1
            view = update.view
            moves.tell(wording, update.events, before, view)
            for ask in (
                hand.whole,
                hand.cost,
                position.top,
                position.counts,
                position.scores,
                turn.turn_line,
            ):
                ask(wording, view)
            position.gone(wording, view, None, gaps(view))
            if view.turn == 1 and view.phase is Phase.PLAY and accepted % 8 == 0:
                advice.hint(view, None)
    assert 0 < accepted < 200
