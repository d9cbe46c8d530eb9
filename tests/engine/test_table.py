"""Presets, the deal, and what a new round keeps."""

from collections import Counter
from itertools import product

import pytest

from ce_audio.engine import (
    DECK,
    PRESETS,
    REGIONAL_GAMES,
    Card,
    CardGroup,
    Deal,
    Dealt,
    InvalidDeal,
    InvalidRules,
    Match,
    Rank,
    RoundStarted,
    Rules,
    RulesProblem,
    Scoring,
    pack_for,
)
from tests.engine.players import first, play_round
from tests.engine.positions import card, cards, move, of, position, snapshot, steady_shuffle


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("classic", (1, False, False, False, "penalty")),
        ("traditional", (None, True, True, False, "winner")),
        ("switch", (None, True, True, True, "winner")),
        ("countdown", (1, True, False, False, "countdown")),
    ],
)
def test_presets(name, row):
    rules = PRESETS[name]
    assert (rules.draw, rules.free_draw, rules.last_card, rules.powers, rules.scoring) == row
    assert (rules.reshuffle, rules.target) == (True, 100)


def test_the_default_rules_are_classic():
    assert Rules() == PRESETS["classic"]
    assert Rules(scoring="winner").scoring is Scoring.WINNER


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"scoring": Scoring.COUNTDOWN, "reshuffle": False}, "reshuffle"),
        ({"draw": 0}, "draw"),
        ({"target": 0}, "target"),
        ({"scoring": "golf"}, "scoring"),
    ],
)
def test_impossible_rules_name_their_fault(rules, field):
    with pytest.raises(InvalidRules) as refusal:
        Rules(**rules)
    assert refusal.value.field == field


EVERY_RANK = [str(CardGroup(rank)) for rank in Rank]


@pytest.mark.parametrize(
    ("rules", "field", "problem"),
    [
        ({"pack": 48}, "pack", "BAD_VALUE"),
        ({"jokers": 4}, "jokers", "BAD_VALUE"),
        ({"decks": True}, "decks", "BAD_VALUE"),
        ({"keep_drawn": "no"}, "keep_drawn", "BAD_VALUE"),
        ({"values": {"jack": -1}}, "values", "BAD_VALUE"),
        ({"cards": 5}, "cards", "BAD_VALUE"),
        ({"colour": "red"}, "colour", "UNKNOWN_RULE"),
        ({"values": {"knave": 1}}, "values", "UNKNOWN_CARDS"),
        ({"cards": {"jack": "draw 0"}}, "cards", "UNKNOWN_EFFECT"),
        ({"scoring": "countdown", "hand": 14}, "hand", "COUNTDOWN_TOO_LONG"),
        ({"hand": 13}, "hand", "TOO_FEW_CARDS"),
        ({"scoring": "countdown", "pack": 32}, "hand", "TOO_FEW_CARDS"),
        ({"cards": dict.fromkeys(EVERY_RANK, "wild"), "jokers": 1}, "cards", "NO_STARTER"),
        (
            {"cards": dict.fromkeys(EVERY_RANK, "skip"), "special_finish": False},
            "special_finish",
            "NO_FINISH",
        ),
        (
            {"cards": dict.fromkeys(EVERY_RANK[1:], "skip"), "special_finish": False, "scoring": "countdown"},
            "special_finish",
            "NO_FINISH",
        ),
        ({"values": dict.fromkeys(EVERY_RANK, 0)}, "values", "NO_POINTS"),
    ],
)
def test_impossible_family_rules_give_their_reason(rules, field, problem):
    with pytest.raises(InvalidRules) as refusal:
        Match(Rules.from_data(rules), 4, steady_shuffle(0))
    assert (str(refusal.value), refusal.value.problem) == (field, RulesProblem[problem])


def test_a_deal_is_checked_against_the_rules_of_its_match():
    hands, german = (cards("9c"), cards("10c")), REGIONAL_GAMES["german"]
    assert Match(german, 2, steady_shuffle(0), deal=Deal(hands, card("8h"), rules=german)).view(
        0
    ).top == card("8h")
    for starter, problem in [("jh", "starter"), ("2h", "not_in_pack")]:
        with pytest.raises(InvalidDeal) as refusal:
            Match(german, 2, steady_shuffle(0), deal=Deal(hands, card(starter)))
        assert (refusal.value.problem, refusal.value.card) == (problem, card(starter))


@pytest.mark.parametrize("seats", [-1, 0, 1, 11])
def test_a_table_has_two_to_ten_seats(seats):
    with pytest.raises(InvalidRules) as refusal:
        Match(Rules(), seats, steady_shuffle(0))
    assert refusal.value.field == "seats"


@pytest.mark.parametrize("seat", [-1, 2])
def test_only_a_seat_at_the_table_has_a_view(seat):
    with pytest.raises(IndexError):
        position("3c", "4c").view(seat)


def test_card_codes():
    assert len(set(DECK)) == 52
    assert [Card.from_code(str(each).lower()) for each in DECK] == list(DECK)
    with pytest.raises(ValueError, match="1H"):
        Card.from_code("1H")


@pytest.mark.parametrize(("preset", "seats"), list(product(["classic", "countdown"], range(2, 11))))
def test_the_deal(preset, seats):
    match = Match(PRESETS[preset], seats, steady_shuffle(seats))
    view = match.view(0)
    size = 8 if preset == "countdown" else 7 if seats == 2 else 5
    decks = 1 if seats <= 5 else 2
    assert Counter(pack_for(seats)) == dict.fromkeys(DECK, decks)
    assert view.counts == (size,) * seats
    assert view.stock == 52 * decks - size * seats - 1
    assert (view.turn, view.leader, view.clockwise, view.suit) == (0, 0, True, view.top.suit)
    hands = [Dealt(each.seat, size, each.hand) for each in snapshot(match)]
    assert list(match.opening) == [RoundStarted(1, 0, view.top), *hands]


def stacked(order):
    """A shuffle that leaves the pack in this order, top card first."""

    def shuffle(pile):
        pile[:] = reversed(order)

    return shuffle


def draw_out(match):
    """The stock, top card first, for a leader who may draw freely."""
    return [move(match, "draw")[0].cards[0] for _ in range(match.view(0).stock)]


@pytest.mark.parametrize("turned_up", [1, 2, 3, 4])
@pytest.mark.parametrize(("seats", "scoring", "dealt"), [(4, "penalty", 20), (5, "countdown", 40)])
def test_an_eight_turned_up_is_buried_halfway_and_replaced(turned_up, seats, scoring, dealt):
    eights = cards("8c 8d 8h 8s")[:turned_up]
    others = [each for each in DECK if each not in (*eights, card("kc"))]
    order = [*others[:dealt], *eights, card("kc"), *others[dealt:]]
    match = Match(Rules(draw=None, free_draw=True, scoring=scoring), seats, stacked(order))
    assert match.view(0).discards == cards("kc")
    stock = draw_out(match)
    assert [each for each in stock if each not in eights] == others[dealt:]
    middle = (len(stock) - 1) / 2
    for eight in eights:
        assert abs(stock.index(eight) - middle) <= turned_up / 2


def test_the_starter_is_found_under_all_eight_eights_of_two_decks():
    eights = [each for each in DECK * 2 if each.rank == Rank.EIGHT]
    others = [each for each in DECK * 2 if each.rank != Rank.EIGHT]
    view = Match(PRESETS["countdown"], 10, stacked(others[:80] + eights + others[80:])).view(0)
    assert (view.top, view.stock) == (others[80], 23)


def test_the_lead_moves_left_and_each_round_is_shuffled_afresh():
    match = position("3c", "4d", "5d", target=10_000)
    move(match, "3c")
    seen = set()
    for number, leader in [(2, 1), (3, 2), (4, 0), (5, 1)]:
        events = move(match, "next")
        view = match.view(0)
        assert of(RoundStarted, events) == [RoundStarted(number, leader, view.top)]
        assert (view.round, view.leader, view.turn) == (number, leader, leader)
        assert view.hand not in seen
        seen.add(view.hand)
        list(play_round(match, first))


@pytest.mark.parametrize("suit", "cdhs")
def test_a_named_suit_does_not_survive_into_the_next_deal(suit):
    match = position("8c 9d", "8d")
    move(match, f"8c {suit}", "8d", "next")
    view = match.view(1)
    assert view.suit == view.top.suit


def test_only_the_scores_carry_over():
    match = position("ac 9d", "2d", "2c 9s", powers=True)
    move(match, "ac", "2c")
    assert (match.view(0).clockwise, match.view(0).penalty) == (False, 2)
    move(match, "2d", "next")
    view = match.view(0)
    assert (view.clockwise, view.penalty, view.scores) == (True, 0, (9, 0, 9))
    assert (view.counts, view.stock, len(view.discards)) == ((5, 5, 5), 36, 1)
    assert view.history[0] == RoundStarted(2, 1, view.top)


def test_a_fixed_deal_lies_as_listed_with_the_other_cards_below():
    match = position("3c 9d", "4h", stock="kd 2s", draw=None, free_draw=True)
    assert [view.hand for view in snapshot(match)] == [cards("3c 9d"), cards("4h")]
    stock = draw_out(match)
    assert tuple(stock[:2]) == cards("kd 2s")
    assert sorted([*stock, *cards("3c 9d 4h 7c")]) == sorted(DECK)


@pytest.mark.parametrize(
    ("hands", "top", "stock", "problem", "culprit"),
    [
        (["3c"], "7c", "", "seats", None),
        (["3c", ""], "7c", "", "empty_hand", None),
        (["3c", "4c"], "8h", "", "starter", card("8h")),
        (["3c", "3c"], "7c", "", "repeated", card("3c")),
        (["3c", "4c"], "7c", "7c", "repeated", card("7c")),
        (["3c", "3c", "3c", "4c", "5c", "6c"], "7c", "", "repeated", card("3c")),
    ],
)
def test_an_impossible_deal_names_its_fault(hands, top, stock, problem, culprit):
    with pytest.raises(InvalidDeal) as refusal:
        Deal(tuple(map(cards, hands)), card(top), cards(stock))
    assert (refusal.value.problem, refusal.value.card) == (problem, culprit)


def test_a_deal_must_suit_the_table():
    with pytest.raises(InvalidDeal):
        Match(Rules(), 3, steady_shuffle(0), deal=Deal((cards("3c"), cards("4c")), card("7c")))


def test_equal_rules_share_one_book():
    """Or each client of a server would hold its own, which is a fifth of its memory."""
    assert Rules(target=77).book is Rules.from_data({"target": 77}).book
    assert Rules(target=77, powers=True).book is not Rules(target=77).book
