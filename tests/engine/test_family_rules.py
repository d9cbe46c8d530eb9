"""Each house rule and effect, played out at a small table."""

import pytest

from ce_audio import engine as e
from ce_audio.engine import JOKER, REGIONAL_GAMES, Done, Draw, Keep, Phase, Suit
from tests.engine.positions import action, card, cards, move, of, position

GERMAN, DUTCH, BRITISH = (REGIONAL_GAMES[name].as_data() for name in ("german", "dutch", "british"))


def refused(match, made, error):
    with pytest.raises(error) as refusal:
        move(match, made)
    assert type(refusal.value) is error


def test_a_drawn_wild_can_be_kept_or_played_and_nothing_else():
    for made, last_event in [("keep", e.Kept(0)), ("8d h", e.SuitNamed(0, Suit.HEARTS))]:
        match = position("5h 6h", "9d 4c 9s", stock="8d 6c", keep_drawn=True)
        refused(match, "keep", e.NothingToKeep)
        move(match, "draw")
        assert (match.view(0).drawn, match.view(1).drawn, match.view(1).may_keep) == (card("8d"), None, True)
        refused(match, "draw", e.PlayOrKeep)
        refused(match, "5h", e.NotTheDrawnCard)
        assert (move(match, made)[-1], match.turn) == (last_event, 1)


def test_a_free_draw_is_a_pass_when_drawn_cards_are_kept():
    match = position("5c 6h", "9d 4c", stock="2d 6c", keep_drawn=True, free_draw=True, draw=None)
    assert move(match, "draw")[-1] == e.Passed(0)
    move(match, "draw")
    assert match.legal_actions() == (action("6c"), Keep())


def test_a_round_is_not_blocked_while_someone_who_passed_could_play():
    fitting = "8c 9c 10c jc qc kc ac 7d 7h 7s 8d 8h 8s"
    match = position(fitting, "*", stock="9d", pack=32, keep_drawn=True, free_draw=True, reshuffle=False)
    assert move(match, "draw", "draw") == [e.Passed(1)]
    assert match.phase is Phase.PLAY


def test_the_narrowest_group_wins_whatever_the_order():
    rules = e.Rules(cards={"jack of spades": "skip", "black jack": "draw 5", "jack": "wild"})
    assert [str(rules.effect(each)) for each in cards("js jc jh 8h")] == ["skip", "draw 5", "wild", "wild"]
    assert [rules.value(each) for each in cards("js jh 8h ah 9h jk")] == [10, 50, 50, 1, 9, 50]
    assert e.Rules(powers=True, cards={"8": "plain", "queen": "plain"}).special_cards() == {
        e.Effect.parse("reverse"): (e.CardGroup.parse("ace"),),
        e.Effect.parse("draw 2"): (e.CardGroup.parse("2"),),
    }


def test_again_gives_a_turn_in_which_the_player_may_be_stuck():
    match = position("kc 5h 6h", "9d 4c", stock="2d", **DUTCH)
    assert move(match, "kc")[-1] == e.AnotherTurn(0)
    assert move(match, "draw")[-1] == e.Passed(0)


@pytest.mark.parametrize(("seats", "skips", "turn"), [(2, True, 0), (2, False, 1), (3, True, 2)])
def test_a_reverse_skips_only_between_two(seats, skips, turn):
    match = position(*["ac 5h", "9d", "4c"][:seats], powers=True, reverse_skips=skips)
    move(match, "ac")
    assert match.turn == turn


@pytest.mark.parametrize(("stack", "answers"), [("same", "2h"), ("any", "2h 5d jk"), ("off", "")])
def test_which_cards_pass_a_penalty_on(stack, answers):
    effects = {"2": "draw 2", "5": "draw 1", "joker": "draw 5"}
    match = position("2c 9h", "2h 5d jk 8s 3c", jokers=1, stack=stack, cards=effects)
    move(match, "2c")
    view = match.view(1)
    assert view.playable == cards(answers) == tuple(each for each in view.hand if each in view.answers)


def test_a_red_jack_cancels_only_a_black_jack():
    match = position("jc 2h 9s 9d", "jh jd 5s", **BRITISH)
    move(match, "jc")
    assert move(match, "jh", "done")[-1] == e.PenaltyCancelled(1, 5)
    move(match, "2h")
    assert match.legal_actions() == (Draw(),)


def test_any_card_follows_a_joker_once_it_is_paid_for():
    match = position("jk 9h 4s", "5d 6s", stock="3h 4h 5h 6h 10h", **DUTCH)
    assert move(match, "jk")[-1] == e.PenaltyRaised(1, 5)
    move(match, "draw")
    view = match.view(1)
    assert (view.turn, view.any_card_follows, view.playable) == (1, True, view.hand)


def test_a_wild_joker_names_a_suit_and_goes_on_a_wild():
    match = position("8c 9h 4s", "jk 8d 8h 5h", jokers=1, wild_on_wild=False, cards={"joker": "wild"})
    move(match, "8c h")
    assert match.view(1).playable == cards("jk 5h")
    refused(match, "8h d", e.WildOnWild)
    refused(match, "jk", e.SuitNeeded)
    move(match, "jk s")
    assert match.view(0).playable == cards("4s")


def test_a_special_card_cannot_be_the_last():
    match = position("jc", "5d 6s", top="9c", stock="3h", **DUTCH)
    refused(match, "jc", e.SpecialFinish)
    assert move(match, "draw")[-1] == e.Passed(0)
    match = position("qc qd", "5d", powers=True, follow="rank", special_finish=False)
    assert move(match, "qc")[-1] == e.Skipped(1)


def test_a_run_goes_up_down_and_across_with_the_ace_low_and_ends_by_itself():
    match = position("3c 2c ac ad kd 9s", "5d 6s", follow="run")
    move(match, "3c")
    assert (match.view(1).open_play, match.legal_actions()) == (cards("3c"), (action("2c"), Done()))
    refused(match, "ac", e.CannotAdd)
    refused(match, "draw", e.AddOrEnd)
    move(match, "2c", "ac", "ad")
    assert (match.turn, match.view(1).open_play) == (1, ())
    refused(match, "done", e.NothingToEnd)


@pytest.mark.parametrize(
    ("play", "turn", "penalty", "clockwise"),
    [
        ("2c 2d", 1, 4, True),
        ("2c 3c", 1, 0, True),
        ("3c 2c", 1, 2, True),
        ("jc js", 1, 10, True),
        ("jc jh js", 1, 5, True),
        ("8c 8d", 3, 0, True),
        ("8c 8d 8h 8s", 0, 0, True),
        ("kc", 3, 0, False),
        ("kc kd", 1, 0, True),
    ],
)
def test_the_last_card_counts_once_for_each_like_it(play, turn, penalty, clockwise):
    match = position(f"{play} 5h 5s", "6d", "6h", "6s", **BRITISH)
    move(match, *play.split())
    view = match.view(0)
    assert (view.turn, view.penalty, view.clockwise) == (turn, penalty, clockwise)


def test_only_answers_are_added_to_an_answer():
    match = position("2c 9h 9s", "2h 3h 2d 5s", **BRITISH)
    move(match, "2c", "2h")
    assert match.view(1).playable == cards("2d")
    assert move(match, "2d")[-1] == e.PenaltyRaised(0, 6)


def test_a_wild_is_left_open_without_a_suit_and_closed_with_one():
    hands = ("as 2s 9h 9d", "5d 6s")
    match = position(*hands, **BRITISH)
    move(match, "as h")
    assert match.turn == 1
    match = position(*hands, **BRITISH)
    move(match, "as", "done")
    assert match.phase is Phase.NAME_SUIT
    match = position(*hands, **BRITISH)
    assert move(match, "as", "2s")[-1] == e.PenaltyRaised(1, 2)


@pytest.mark.parametrize(
    ("hand", "made", "held"),
    [
        ("5c 5d 9h", ["5c", "5d"], 4),
        ("5c 5d 9h", ["5c", "5d last"], 1),
        ("5c 5d 9h", ["5c last", "5d"], 1),
        ("5c 5d", ["5c", "done"], 4),
        ("5c 5d", ["5c", "done last"], 1),
        ("5c 5d", ["5c", "5d"], 0),
        ("5d 9h", ["draw", "5d"], 4),
    ],
)
def test_the_call_is_judged_when_the_play_ends(hand, made, held):
    match = position(hand, "4s", stock="" if "5c" in hand else "5c", follow="rank", last_card=True, forgot=3)
    move(match, *made)
    assert match.view(0).counts[0] == held


def test_german_values_are_scored():
    match = position("9c", "jh ah kh qh 8h", **GERMAN)
    assert of(e.RoundEnded, move(match, "9c"))[0].points == (0, 20 + 11 + 4 + 3 + 8)


@pytest.mark.parametrize(
    ("rules", "seats", "size", "hand"),
    [
        (GERMAN, 4, 32, 5),
        (GERMAN, 5, 64, 5),
        (DUTCH, 5, 54, 7),
        (DUTCH, 6, 108, 7),
        ({"decks": 3}, 2, 156, 7),
    ],
)
def test_the_pack_and_the_hand(rules, seats, size, hand):
    view = e.Match(e.Rules(**rules), seats, lambda pile: None).view(0)
    assert (len(view.pack), len(view.hand), view.stock) == (size, hand, size - seats * hand - 1)


def test_a_starter_is_held_back_when_the_hands_would_take_them_all():
    rules = e.Rules(hand=25, jokers=3)
    view = e.Match(rules, 2, lambda pile: pile.sort(key=rules.value, reverse=True)).view(0)
    assert view.top != JOKER
    assert not view.is_wild(view.top)


def test_countdown_starts_from_the_hand_size_and_keeps_its_values():
    view = e.Match(e.Rules(scoring="countdown", hand=3, cards={"jack": "wild"}), 2, lambda pile: None).view(0)
    assert (view.scores, view.counts) == ((3, 3), (3, 3))
    assert [(view.is_wild(each), view.value(each)) for each in cards("3c jc 8c")] == [
        (True, 3),
        (True, 10),
        (False, 50),
    ]
