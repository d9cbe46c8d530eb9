"""What must hold at every move, under any house rules and at any table."""

import dataclasses
import json
import os
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from ce_audio.bots.simple import plain
from ce_audio.engine import (
    DECK,
    JOKER,
    PRESETS,
    REGIONAL_GAMES,
    Card,
    Dealt,
    Demand,
    Done,
    Draw,
    DrawReason,
    Drew,
    IllegalAction,
    Keep,
    KnockedOut,
    Match,
    NameSuit,
    NextRound,
    Phase,
    Play,
    Played,
    Rank,
    Redealt,
    Reshuffled,
    RoundEnded,
    RoundStarted,
    Rules,
    Scoring,
    Shed,
    Stopped,
    Suit,
    WentOut,
    hand_value,
    pack_for,
    seen_by,
)
from tests.engine.players import at_random, first, hoarder, last_play, play_round
from tests.engine.positions import move, of, position, snapshot, steady_shuffle
from tests.engine.random_rules import random_rules

# The named games, and then random rules at nine sizes of table with each of the six scorings.
SEEDS = range(int(os.environ.get("RULE_SETS", "66")))
QUICK = 30
every_table = pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.system] if seed >= QUICK else []) for seed in SEEDS]
)


def random_match(seed, shuffle=None):
    seats, named = 2 + seed % 9, [*PRESETS.values(), *REGIONAL_GAMES.values()]
    rules = (
        named[seed]
        if seed < len(named)
        else random_rules(Random(seed), seats, scoring=list(Scoring)[seed // 2 % 6])
    )
    return Match(rules, seats, shuffle or steady_shuffle(seed))


def walk(match, seed, moves=300):
    """Yield the deal and each random move, with its events. The players often forget to call."""
    rng = Random(seed)
    yield None, match.opening
    for _ in range(moves):
        if match.winners:
            return
        action = at_random(match.legal_actions(), rng)
        if isinstance(action, Play) and rng.random() < 0.3:
            action = Play(action.card, action.suit)
        yield action, match.apply(action)


@every_table
def test_no_card_is_lost_or_doubled_and_the_events_account_for_every_hand(seed):
    match = random_match(seed)
    pack = Counter(pack_for(match.seats, match.rules))
    for _, events in walk(match, seed):
        for event in events:
            if isinstance(event, RoundStarted | Redealt):
                told = [[] for _ in range(match.seats)]
            elif isinstance(event, Dealt | Drew):
                assert event.count == len(event.cards)
                told[event.seat] += event.cards
            elif isinstance(event, Played):
                told[event.seat].remove(event.card)
                assert event.left == len(told[event.seat])
            elif isinstance(event, Shed):
                for card in event.cards:
                    told[event.seat].remove(card)
        views = snapshot(match)
        assert [sorted(view.hand) for view in views] == [sorted(hand) for hand in told]
        assert views[0].counts == tuple(map(len, told))
        out = Counter([*views[0].discards, *(card for hand in told for card in hand)])
        assert out <= pack
        assert out.total() + views[0].stock == pack.total()


def allowed(view, began, drawn, called):
    """The legal actions, worked out from the rule book, for a turn that `began` with so many cards."""
    rules, hand, top = view.rules, view.hand, view.top
    if view.phase is Phase.NAME_SUIT:
        return {NameSuit(suit) for suit in Suit}
    if view.phase is not Phase.PLAY:
        return {NextRound()} if view.phase is Phase.ROUND_OVER else set()

    def kinds(card):
        return {effect.kind for effect in rules.effects(card)}

    if view.may_demand:
        ranks = {card.rank for card in view.pack if card != JOKER}
        return {Demand(None)} | {
            Demand(rank) for rank in ranks if all(kinds(Card(rank, s)) == {"plain"} for s in Suit)
        }

    def wild(card):
        return "wild" in kinds(card) or (rules.scoring == "countdown" and card.rank == view.scores[view.seat])

    def open_to(card, on, held):
        if held == 1 and not rules.special_finish and (wild(card) or kinds(card) != {"plain"}):
            return False
        passes_on = {"same": card.rank == on.rank, "any": True, "off": False}[rules.stack]
        if view.penalty:
            answers = {"draw": passes_on, "cancel": card.rank == on.rank, "shield": True}
            return view.seat not in view.waits and any(map(answers.get, kinds(card)))
        if view.skips:
            return view.seat not in view.waits and "skip" in kinds(card)
        return view.demand in (None, card.rank) or "demand" in kinds(card)

    def leaves_one(card, held):
        plain = [
            each for each in hand if kinds(each) == {"plain"} and not wild(each) and each.suit == card.suit
        ]
        return held - (len(plain) if "shed" in kinds(card) and card != JOKER else 0) == 1

    def adds(card, on, held):
        neighbours = abs(card.rank - on.rank) == 1 or (rules.pack == 40 and {card.rank, on.rank} == {7, 11})
        runs = rules.follow == "run" and card.suit == on.suit and neighbours
        return rules.follow != "off" and (card.rank == on.rank or runs) and open_to(card, on, held)

    def fits(card):
        if view.open_play:
            return adds(card, top, len(hand))
        on_wild = getattr(of(Played | Redealt | RoundStarted, view.history)[-1], "wild", False)
        matches = card.suit == view.suit or card.rank == top.rank or (top == JOKER and not on_wild)
        if wild(card):
            matches = rules.wild_on_wild or not on_wild
        return open_to(card, top, len(hand)) and (
            view.penalty or view.skips or view.demand or matches or card == JOKER
        )

    call = rules.last_card and began > 1 and not called
    actions = set()
    for card in filter(fits, hand[-1:] if view.may_keep else hand):
        rest = (Counter(hand) - Counter([card])).elements()
        suits = [*Suit] if wild(card) and len(hand) > 1 else [None]
        if any(adds(other, card, len(hand) - 1) for other in rest):
            suits.append(None)
        actions |= {Play(card, suit, call and leaves_one(card, len(hand) - 1)) for suit in suits}
    supply = view.stock or (view.reshuffles_left and len(view.discards) > 1)
    free = rules.free_draw and not view.must_cover
    if view.may_keep or view.open_play:
        assert actions
        actions.add(Keep() if view.may_keep else Done(call and leaves_one(top, len(hand))))
    elif not actions or view.penalty or view.skips or (free and supply and drawn < (rules.draw or 999)):
        actions.add(Draw())
    return actions


@every_table
def test_the_legal_actions_are_those_of_the_rule_book(seed):
    match = random_match(seed)
    began, drawn, called = 0, 0, False
    for made, events in walk(match, seed):
        views = snapshot(match)
        view = views.pop(match.turn)
        if isinstance(events[-1], Drew) and events[-1].reason.name == "FREE":
            drawn += 1
        elif view.may_keep or view.open_play:
            called = called or getattr(made, "last", False)
        else:
            began, drawn, called = len(view.hand), 0, False
        assert Counter(match.legal_actions()) == Counter(allowed(view, began, drawn, called))
        assert view.legal_actions == match.legal_actions()
        assert set(view.playable) == {action.card for action in of(Play, view.legal_actions)}
        assert not any(other.legal_actions for other in views)


EVERY_ACTION = [
    Draw(),
    NextRound(),
    Keep(),
    Done(),
    Done(last=True),
    *map(NameSuit, Suit),
    *map(Demand, (None, *Rank)),
    *(Play(card, suit, last) for card in (*DECK, JOKER) for suit in (None, *Suit) for last in (False, True)),
]


def acceptable(view):
    """The legal actions, with or without a call, and with any suit on a last wild."""
    actions = set(view.legal_actions)
    for play in of(Play, view.legal_actions):
        suits = (None, *Suit) if len(view.hand) == 1 and view.is_wild(play.card) else [play.suit]
        actions |= {Play(play.card, suit, last) for suit in suits for last in (False, True)}
    return actions | ({Done(), Done(last=True)} if of(Done, actions) else set())


@every_table
def test_every_other_action_is_refused_and_changes_nothing(seed):
    match, untroubled = random_match(seed), random_match(seed)
    # The twin would drift if a refusal touched anything hidden, such as the stock or the shuffle.
    for events, expected in zip(walk(match, seed, 40), walk(untroubled, seed, 40), strict=True):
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


@pytest.mark.parametrize(
    "player", [at_random, first, last_play, pytest.param(hoarder, marks=pytest.mark.system)]
)
def test_every_round_ends_and_is_scored_by_the_book(player):
    for seed in SEEDS:
        match = random_match(seed)
        *_, events = play_round(match, player, Random(seed))
        (ended,) = of(RoundEnded, events)
        rules, top = match.rules, match.view(0).top
        if rules.scoring is Scoring.PLACES:
            assert sorted(match.scores) == list(range(1, match.seats + 1))
            assert match.winners == (match.scores.index(1),)
            continue
        finish = 0 if ended.hands[ended.winner] else rules.finish_on(top)
        values = [hand_value(hand, rules) * (1 + (finish == "double")) for hand in ended.hands]
        assert values[ended.winner] == min(values)
        values[ended.winner] = 0 if finish == "double" else finish
        if rules.scoring in (Scoring.PENALTY, Scoring.KNOCKOUT):
            assert list(ended.points) == values
        elif match.rules.scoring is not Scoring.COUNTDOWN:
            assert match.scores[ended.winner] == sum(match.scores) == sum(values)


@every_table
def test_every_match_ends_and_nobody_plays_once_out(seed):
    match, rng, out = random_match(seed), Random(seed), set()
    for _ in range(200_000):
        if match.winners:
            break
        assert match.turn not in out or match.phase is Phase.ROUND_OVER
        events = match.apply(at_random(match.legal_actions(), rng))
        assert out.isdisjoint(event.seat for event in of(Dealt | Drew | Played, events))
        out |= {event.seat for event in of(KnockedOut | WentOut, events)}
    assert match.winners
    assert set(match.view(0).out) == out


@pytest.mark.parametrize("seed", [358, 382, 433])
def test_rounds_end_where_plain_players_could_hand_the_last_cards_round(seed):
    match = Match(PRESETS["traditional"], 5, steady_shuffle(seed))
    list(play_round(match, lambda actions, rng: plain(match.view(match.turn), rng)))
    assert (match.view(0).reshuffles_left, match.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER)) == (0, True)


@every_table
def test_a_match_replays_from_its_rules_as_json_its_shuffles_and_its_moves(seed):
    shuffle, shuffles = steady_shuffle(seed), []

    def recording(pile):
        shuffle(pile)
        shuffles.append([str(card) for card in pile])

    def replaying(pile):
        pile[:] = map(Card.from_code, shuffles.pop(0))

    match = random_match(seed, recording)
    _, *made = walk(match, seed)
    twin = Match(Rules.from_data(json.loads(json.dumps(match.rules.as_data()))), match.seats, replaying)
    assert [(action, twin.apply(action)) for action, _ in made] == made
    assert snapshot(twin) == snapshot(match)


def cards_in(thing):
    if isinstance(thing, Card):
        return {thing}
    if dataclasses.is_dataclass(thing):
        thing = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
    return set().union(*map(cards_in, thing)) if isinstance(thing, tuple | list) else set()


@every_table
def test_no_view_or_event_shows_another_hand_before_the_round_ends(seed):
    match = random_match(seed)
    for _, events in walk(match, seed, 80):
        if of(RoundStarted, events):
            history = []
        history += [seen_by(event, None, match.rules) for event in events if not isinstance(event, Stopped)]
        for event in events:
            if isinstance(event, Dealt | Drew):
                assert seen_by(event, event.seat) == event
                free = match.rules.hides_draws and getattr(event, "reason", None) is DrawReason.FREE
                disguise = {"reason": DrawReason.STUCK} if free else {}
                for other in {None, *range(match.seats)} - {event.seat}:
                    assert seen_by(event, other, match.rules) == dataclasses.replace(
                        event, cards=(), **disguise
                    )
            elif isinstance(event, Shed):
                assert {*event.cards} <= {*match.view(0).discards} or of(Reshuffled, events)
            elif not isinstance(event, RoundEnded):
                assert cards_in(event) <= {match.view(0).top}
        for view in snapshot(match):
            assert list(view.history) == history
            assert cards_in(dataclasses.replace(view, history=())) == {
                *view.hand,
                *view.discards,
                *view.open_play,
            }


def test_a_view_is_the_same_whatever_the_hidden_cards_are():
    one = position("3c 9d", "4h 5h", "6s js", stock="kd qd")
    other = position("3c 9d", "6s kd", "qd 4h", stock="5h js", seed=1)
    for each in ("3c", "draw", "draw"):
        told = [[seen_by(event, 0) for event in move(match, each)] for match in (one, other)]
        assert told[0] == told[1]
        assert one.view(0) == other.view(0)
