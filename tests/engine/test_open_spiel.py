"""OpenSpiel's `crazy_eights` as a second opinion, following our rounds card for card.

The rule books differ in places, which docs/developing.md lists. The comparison steps round those only.
"""

from collections import Counter
from random import Random

import pyspiel
import pytest

from ce_audio.engine import (
    Blocked,
    Draw,
    Drew,
    Match,
    Passed,
    PenaltyRaised,
    Phase,
    Play,
    Played,
    Rank,
    Rules,
    SuitNamed,
)
from tests.engine.players import at_random
from tests.engine.positions import of, snapshot, steady_shuffle

pytestmark = pytest.mark.system

# Its actions: 0 to 51 are the cards, with the 2s first and the aces last.
DRAW, PASS, NAME_SUIT = 52, 53, 54
CHOOSE_DEALER = 52
NO_LIMIT = 1000


def number(card):
    return (card.rank - 2) % 13 * 4 + card.suit


def apply(state, action):
    assert action in state.legal_actions(), f"OpenSpiel refuses {action}:\n{state}"
    state.apply_action(action)


def same_deal(match, powers):
    parameters = {
        "players": match.seats,
        "max_draw_cards": match.rules.draw or NO_LIMIT,
        "max_turns": NO_LIMIT,
        "use_special_cards": powers,
        "reshuffle": False,
    }
    state = pyspiel.load_game("crazy_eights", parameters).new_initial_state()
    apply(state, CHOOSE_DEALER + match.seats - 1)
    for lap in zip(*(view.hand for view in snapshot(match)), strict=True):
        for card in lap:
            apply(state, number(card))
    apply(state, number(match.view(0).top))
    return state


def follow(state, event):
    if isinstance(event, Drew):
        for place, card in enumerate(event.cards):
            # A penalty is one decision, however many cards it brings.
            if place == 0 or event.reason.name != "PENALTY":
                apply(state, DRAW)
            apply(state, number(card))
    elif isinstance(event, Played):
        apply(state, number(event.card))
    elif isinstance(event, SuitNamed):
        apply(state, NAME_SUIT + event.suit)
    elif isinstance(event, Passed):
        apply(state, PASS)


def compare(match, state):
    assert state.current_player() == match.turn
    theirs = set(state.legal_actions())
    if match.phase is Phase.NAME_SUIT:
        assert theirs == set(range(NAME_SUIT, NAME_SUIT + 4))
        return
    ours = match.legal_actions()
    assert {number(play.card) for play in of(Play, ours)} == theirs - {DRAW, PASS}
    if of(Play, ours):
        assert (Draw() in ours) == (DRAW in theirs)


def play_both(seed, *, our_powers, their_powers):
    """Count the kinds of event on which the two agreed in one round."""
    rng, shuffle = Random(seed), steady_shuffle(seed)
    draw = rng.choice([1, 3, 5, None])
    rules = Rules(draw=draw, free_draw=True, powers=our_powers, reshuffle=False, scoring="single")
    match = Match(rules, 2 + seed % 9, shuffle)
    while their_powers and match.view(0).top.rank in (Rank.QUEEN, Rank.ACE, Rank.TWO):
        match = Match(rules, match.seats, shuffle)
    state = same_deal(match, their_powers)
    agreed = Counter()
    while not match.winners:
        compare(match, state)
        events = match.apply(at_random(match.legal_actions(), rng))
        for event in events:
            follow(state, event)
        if of(PenaltyRaised, events) and not match.view(0).stock:
            # There, a 2 is an ordinary card once the stock is empty.
            return agreed
        agreed.update(type(event).__name__ for event in events)
    if Blocked() in events and not state.is_terminal():
        # It waits for one pass more than we do.
        assert state.legal_actions() == [PASS]
        apply(state, PASS)
    assert state.is_terminal()
    return agreed


@pytest.mark.parametrize("powers", [False, True])
def test_open_spiel_agrees_on_playable_cards_turn_order_and_powers(powers):
    agreed = Counter()
    # About half the rounds with powers are cut short by a 2 on an empty stock.
    for seed in range(2000 if powers else 1000):
        agreed += play_both(seed, our_powers=powers, their_powers=powers)
    assert agreed["RoundEnded"] >= 1000
    assert min(agreed[kind] for kind in ("SuitNamed", "Passed", "Blocked")) > 0
    if powers:
        assert min(agreed[kind] for kind in ("Skipped", "Reversed", "PenaltyRaised")) > 1000


def test_the_comparison_notices_a_different_rule():
    with pytest.raises(AssertionError):
        play_both(2, our_powers=False, their_powers=True)
