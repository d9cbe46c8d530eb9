"""The effects, house rules and scorings that the Russian, Czech, Polish, Swiss and French games need."""

import pytest

from ce_audio import engine as e
from ce_audio.engine import Rank, RulesProblem
from ce_audio.engine.rules import MAX_ROUNDS
from tests.engine.players import first
from tests.engine.positions import action, card, cards, move, of, position, steady_shuffle

DEMAND, COVER = {"cards": {"jack": "demand"}}, {"cards": {"9": "cover"}}


def playable(match):
    return sorted(str(each).lower() for each in match.view(match.turn).playable)


def test_a_shield_answers_any_penalty_and_may_be_wild_too():
    match = position("2c 5h", "8d 4c 6s", stack="off", cards={"2": "draw 2", "8": "wild, shield"})
    move(match, "2c")
    assert playable(match) == ["8d"]
    assert move(match, "8d s")[1:] == [e.SuitNamed(1, e.Suit.SPADES), e.PenaltyCancelled(1, 2)]
    assert (match.turn, match.view(0).penalty) == (0, 0)


@pytest.mark.parametrize("rule", [{}, {"keep_drawn": True}, {"play_drawn": False}])
def test_a_last_cover_card_draws_until_one_fits_whatever_the_rules_of_drawing(rule):
    match = position("9c", "4h", stock="2h 3h 5c", **COVER, **rule)
    assert move(match, "9c")[-1] == e.MustCover(0)
    assert move(match, "draw") == [
        e.Drew(0, e.DrawReason.STUCK, 3, cards("2h 3h 5c")),
        e.Played(0, card("5c"), False, 2),
    ]


def test_a_cover_allows_no_free_draw_and_goes_out_if_nothing_can_be_drawn():
    match = position("9c 4c", "4h", free_draw=True, **COVER)
    move(match, "9c")
    assert match.legal_actions() == (action("4c"),)
    match = position("9c", "*", reshuffle=False, **COVER)
    assert of(e.RoundEnded, move(match, "9c", "draw"))[0].winner == 0


def test_a_demand_binds_everyone_until_its_players_next_turn_has_ended():
    match = position("jc 5h 5c 6c", "5s 8d 4c jd", "3c 3s", stock="4d", **DEMAND)
    move(match, "jc")
    for wrong, error in (("draw", e.DemandFirst), ("demand 8", e.CannotDemand), ("demand j", e.CannotDemand)):
        with pytest.raises(error):
            move(match, wrong)
    assert move(match, "demand 5") == [e.Demanded(0, Rank.FIVE)]
    assert playable(match) == ["5s", "jd"]
    move(match, "5s", "draw")
    assert playable(match) == ["5c", "5h"]
    assert move(match, "5c")[-1] == e.DemandEnded(0)
    assert playable(match) == ["4c", "8d"]


def test_a_demand_for_nothing_ends_an_earlier_one():
    match = position("jc 5h 6d", "jd 4c", **DEMAND)
    move(match, "jc", "demand 5", "jd", "demand")
    assert playable(match) == ["6d"]
    with pytest.raises(e.NothingToDemand):
        move(match, "demand 6")


def test_a_shed_card_takes_the_plain_cards_of_its_suit_and_needs_the_call():
    match = position("3c 4c kc 8c", "4h", last_card=True, cards={"3": "shed"})
    assert action("3c last") in match.legal_actions()
    assert move(match, "3c last")[1:] == [e.Shed(0, 2, cards("4c kc")), e.LastCardCalled(0)]
    assert match.view(0).discards == cards("7c 4c kc 3c")
    assert of(e.RoundEnded, move(position("3c 4c", "4h", cards={"3": "shed"}), "3c"))


def test_everyone_else_draws_and_nobody_misses_a_turn():
    match = position("3c 4c", "4h", "5h", cards={"3": "all draw 2"})
    assert move(match, "3c")[1] == e.OthersDraw(0, 2)
    assert (match.view(0).counts, match.turn) == ((1, 3, 3), 1)


@pytest.mark.parametrize(
    ("effects", "problem"),
    [
        ("skip, again", RulesProblem.TWO_NEXT_TURNS),
        ("draw 2, shield", RulesProblem.TWO_ANSWERS),
        ("wild, demand", RulesProblem.TWO_NAMINGS),
        ("draw 2, draw 3", RulesProblem.CONTRADICTION),
        ("plain, wild", RulesProblem.CONTRADICTION),
    ],
)
def test_effects_that_cannot_go_together_are_refused(effects, problem):
    with pytest.raises(e.InvalidRules) as error:
        e.Rules(cards={"3": effects})
    assert error.value.problem is problem


def test_a_pack_of_nothing_but_covers_cannot_end():
    with pytest.raises(e.InvalidRules) as error:
        e.Rules(cards={str(e.CardGroup(rank)): "cover" for rank in Rank})
    assert error.value.problem is RulesProblem.ALL_COVER


@pytest.mark.parametrize(("pack", "missing"), [(40, {8, 9, 10}), (36, {2, 3, 4, 5})])
def test_the_packs(pack, missing):
    held = e.pack_for(2, e.Rules(pack=pack))
    assert (len(held), set(Rank) - {each.rank for each in held}) == (pack, missing)


@pytest.mark.parametrize(
    ("effect", "turn", "last"),
    [
        ("draw 2", 0, e.PenaltyRaised(0, 2)),
        ("skip", 1, e.Skipped(0)),
        ("reverse", 1, e.Reversed(clockwise=False)),
        ("cover", 2, e.MustCover(2)),
    ],
)
def test_the_starter_acts_as_if_the_seat_before_had_played_it(effect, turn, last):
    match = position("3c", "4h", "5h", starter_acts=True, cards={"7": effect})
    assert (match.turn, match.opening[-1]) == (turn, last)


def test_a_last_penalty_is_paid_with_all_that_was_stacked():
    match = position("2c 3h", "2h", stock="kd qd jd 10d", finish_acts=True, powers=True)
    assert of(e.RoundEnded, move(match, "2c", "2h"))[0].points == (43, 0)


def test_without_play_drawn_a_draw_ends_the_turn_and_hides_whether_it_was_free():
    match = position("3c", "4h", stock="5c", play_drawn=False, free_draw=True)
    told = [e.seen_by(event, 1, match.rules) for event in move(match, "draw")]
    assert (told, match.turn) == ([e.Drew(0, e.DrawReason.STUCK, 1), e.Passed(0)], 1)


@pytest.mark.parametrize(("answer", "total"), [("pass", 1), ("add", 2)])
def test_a_skip_is_handed_on_and_accepted_with_draw(answer, total):
    match = position("4c 5h 6h", "4h 9h 10h kh", answer_skip=answer, cards={"4": "skip"})
    assert move(match, "4c", "4h")[-1] == e.SkipRaised(0, total)
    assert move(match, "draw") == [e.Skipped(0)]
    assert of(e.Skipped, move(match, "9h")) == [e.Skipped(0)] * (total - 1)
    assert match.turn == total - 1


def test_whoever_is_missing_turns_takes_a_penalty_and_cannot_answer():
    match = position("4c 2s 6h", "4h 2h kh", answer_skip="add", cards={"4": "skip", "2": "draw 2"})
    move(match, "4c", "4h", "draw", "2h")
    assert (match.turn, match.legal_actions(), match.view(0).answers) == (0, (e.Draw(),), ())


@pytest.mark.parametrize(("worth", "points"), [("double", (0, 26)), (-20, (-20, 13))])
def test_going_out_on_a_card_can_score(worth, points):
    match = position("jc", "4h 9h", finish={"jack": worth})
    assert of(e.RoundEnded, move(match, "jc"))[0].points == points


def test_past_the_target_is_out_and_exactly_on_it_is_0():
    match = position("3c", "kh 9h", "kd", "4h", scoring="knockout", target=10)
    assert move(match, "3c")[-2:] == [e.KnockedOut(1), e.ScoreReset(2)]
    assert match.scores == (0, 19, 0, 4)
    assert move(match, "next")[0].leader == 2
    assert match.view(0).counts == (5, 0, 5, 5)


def test_a_match_in_which_nobody_can_be_knocked_out_still_ends():
    values = {str(e.CardGroup(rank)): 0 for rank in Rank} | {"ace of spades": 10}
    match = e.Match(e.Rules(scoring="knockout", target=10, hand=1, values=values), 2, steady_shuffle(1))
    while not match.winners:
        match.apply(first(match.legal_actions(), None))
    assert match.view(0).round == MAX_ROUNDS


def test_places_are_played_for_and_a_last_card_keeps_its_effect():
    match = position("2c", "5h 6h", "3c", stock="kd qd", scoring="places", powers=True)
    assert move(match, "2c")[1:] == [e.WentOut(0, 1), e.PenaltyRaised(1, 2)]
    assert move(match, "draw", "3c")[-1] == e.MatchEnded((0,), (1, 3, 2))
