"""What must hold at every move, under any house rules and at any table."""

import dataclasses
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from ce_audio.bots.simple import plain
from ce_audio.engine import (
    DECK,
    PRESETS,
    Card,
    Dealt,
    Draw,
    Drew,
    IllegalAction,
    Match,
    NameSuit,
    NextRound,
    Phase,
    Play,
    Played,
    Rank,
    Redealt,
    RoundEnded,
    RoundStarted,
    Rules,
    Scoring,
    Suit,
    hand_value,
    pack_for,
    seen_by,
)
from tests.engine.players import at_random, first, hoarder, last_play, play_round
from tests.engine.positions import move, of, position, snapshot, steady_shuffle

# Nine sizes of table, each with the four scorings.
SEEDS = range(36)
every_table = pytest.mark.parametrize("seed", SEEDS)


def random_match(seed):
    rng = Random(seed)
    scoring = list(Scoring)[seed % 4]
    rules = Rules(
        draw=rng.choice([1, 2, 5, None]),
        free_draw=rng.random() < 0.5,
        last_card=rng.random() < 0.5,
        powers=rng.random() < 0.5,
        reshuffle=scoring is Scoring.COUNTDOWN or rng.random() < 0.6,
        scoring=scoring,
        target=rng.choice([1, 100, 250]),
    )
    return Match(rules, 2 + seed % 9, steady_shuffle(seed))


def walk(match, seed, moves=300):
    """Yield the events of the deal and of each random move. The players often forget to call."""
    rng = Random(seed)
    yield match.opening
    for _ in range(moves):
        if match.winners:
            return
        action = at_random(match.legal_actions(), rng)
        if isinstance(action, Play) and rng.random() < 0.3:
            action = Play(action.card, action.suit)
        yield match.apply(action)


@every_table
def test_no_card_is_lost_or_doubled_and_the_events_account_for_every_hand(seed):
    match = random_match(seed)
    pack = Counter(pack_for(match.seats))
    for events in walk(match, seed):
        for event in events:
            if isinstance(event, RoundStarted | Redealt):
                told = [[] for _ in range(match.seats)]
            elif isinstance(event, Dealt | Drew):
                assert event.count == len(event.cards)
                told[event.seat] += event.cards
            elif isinstance(event, Played):
                told[event.seat].remove(event.card)
                assert event.left == len(told[event.seat])
        views = snapshot(match)
        assert [sorted(view.hand) for view in views] == [sorted(hand) for hand in told]
        assert views[0].counts == tuple(map(len, told))
        out = Counter([*views[0].discards, *(card for hand in told for card in hand)])
        assert out <= pack
        assert out.total() + views[0].stock == pack.total()


def allowed(view, drawn):
    """The legal actions, worked out from the rule book. `drawn` counts this turn's free draws."""
    rules = view.rules
    if view.phase is Phase.NAME_SUIT:
        return {NameSuit(suit) for suit in Suit}
    if view.phase is not Phase.PLAY:
        return {NextRound()} if view.phase is Phase.ROUND_OVER else set()
    wild = view.scores[view.seat] if rules.scoring is Scoring.COUNTDOWN else 8
    call = rules.last_card and len(view.hand) == 2 and len(view.hand) - drawn == 2
    actions = set()
    for card in view.hand:
        fits = card.suit == view.suit or card.rank in (view.top.rank, wild)
        if card.rank == Rank.TWO if view.penalty else fits:
            suits = Suit if card.rank == wild and len(view.hand) > 1 else [None]
            actions |= {Play(card, suit, call) for suit in suits}
    supply = view.stock or (view.reshuffles_left and len(view.discards) > 1)
    if not actions or view.penalty or (rules.free_draw and supply and drawn < (rules.draw or 999)):
        actions.add(Draw())
    return actions


@every_table
def test_the_legal_actions_are_those_of_the_rule_book(seed):
    match = random_match(seed)
    drawn = 0
    for events in walk(match, seed):
        drawn = drawn + 1 if isinstance(events[-1], Drew) and events[-1].reason.name == "FREE" else 0
        views = snapshot(match)
        view = views.pop(match.turn)
        assert Counter(match.legal_actions()) == Counter(allowed(view, drawn))
        assert view.legal_actions == match.legal_actions()
        assert set(view.playable) == {action.card for action in of(Play, view.legal_actions)}
        assert not any(other.legal_actions for other in views)


EVERY_ACTION = [
    Draw(),
    NextRound(),
    *map(NameSuit, Suit),
    *(Play(card, suit, last) for card in DECK for suit in (None, *Suit) for last in (False, True)),
]


def acceptable(view):
    """The legal actions, with or without a call, and with any suit on a last wild."""
    actions = set(view.legal_actions)
    for play in of(Play, view.legal_actions):
        suits = (None, *Suit) if len(view.hand) == 1 and play.card.rank == view.wild else [play.suit]
        actions |= {Play(play.card, suit, last) for suit in suits for last in (False, True)}
    return actions


@every_table
def test_every_other_action_is_refused_and_changes_nothing(seed):
    match, untroubled = random_match(seed), random_match(seed)
    # The twin would drift if a refusal touched anything hidden, such as the stock or the shuffle.
    for events, expected in zip(walk(match, seed, 80), walk(untroubled, seed, 80), strict=True):
        assert events == expected
        accepted = acceptable(match.view(match.turn))
        for action in EVERY_ACTION:
            if action not in accepted:
                try:
                    match.apply(action)
                except IllegalAction:
                    continue
                pytest.fail(f"{action} was accepted")
        assert snapshot(match) == snapshot(untroubled)


@every_table
def test_every_legal_action_is_accepted(seed):
    match = random_match(seed)
    for number, _ in enumerate(walk(match, seed, 60)):
        view = match.view(match.turn)
        # Copying is slow, so look only now and then, and whenever a hand is nearly out.
        if number % 20 == 0 or len(view.hand) == 1:
            for action in acceptable(view):
                assert deepcopy(match).apply(action)


@pytest.mark.parametrize("player", [at_random, first, last_play, hoarder])
def test_every_round_ends_and_is_scored_by_the_book(player):
    for seed in SEEDS:
        match = random_match(seed)
        *_, events = play_round(match, player, Random(seed))
        (ended,) = of(RoundEnded, events)
        values = [hand_value(hand) for hand in ended.hands]
        assert values[ended.winner] == min(values)
        values[ended.winner] = 0
        if match.rules.scoring is Scoring.PENALTY:
            assert list(match.scores) == values
        elif match.rules.scoring is not Scoring.COUNTDOWN:
            assert match.scores[ended.winner] == sum(match.scores) == sum(values)


def test_rounds_end_where_plain_players_could_hand_the_last_cards_round():
    reached_the_limit = 0
    for seed in range(800):
        match = Match(PRESETS["traditional"], 5, steady_shuffle(seed))
        list(play_round(match, lambda actions, rng, at=match: plain(at.view(at.turn), rng)))
        reached_the_limit += match.view(0).reshuffles_left == 0
    assert reached_the_limit


def cards_in(thing):
    if isinstance(thing, Card):
        return {thing}
    if dataclasses.is_dataclass(thing):
        thing = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
    return set().union(*map(cards_in, thing)) if isinstance(thing, tuple | list) else set()


@every_table
def test_no_view_or_event_shows_another_hand_before_the_round_ends(seed):
    match = random_match(seed)
    for events in walk(match, seed, 80):
        if of(RoundStarted, events):
            history = []
        history += [seen_by(event, None) for event in events]
        for event in events:
            if isinstance(event, Dealt | Drew):
                assert seen_by(event, event.seat) == event
                for other in {None, *range(match.seats)} - {event.seat}:
                    assert seen_by(event, other) == dataclasses.replace(event, cards=())
            elif not isinstance(event, RoundEnded):
                assert cards_in(event) <= {match.view(0).top}
        for view in snapshot(match):
            assert list(view.history) == history
            assert cards_in(dataclasses.replace(view, history=())) == {*view.hand, *view.discards}


def test_a_view_is_the_same_whatever_the_hidden_cards_are():
    one = position("3c 9d", "4h 5h", "6s js", stock="kd qd")
    other = position("3c 9d", "6s kd", "qd 4h", stock="5h js", seed=1)
    for each in ("3c", "draw", "draw"):
        told = [[seen_by(event, 0) for event in move(match, each)] for match in (one, other)]
        assert told[0] == told[1]
        assert one.view(0) == other.view(0)
