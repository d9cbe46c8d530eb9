"""What is said of any family's rules: the turn line, the effects, `rules` and `help`."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from ce_audio.engine import (
    JOKER,
    REGIONAL_GAMES,
    AnotherTurn,
    Card,
    Draw,
    Keep,
    Match,
    PenaltyCancelled,
    PenaltyRaised,
    Phase,
    Reversed,
    Rules,
    Skipped,
    seen_by,
)
from ce_audio.narration import moves, turn
from ce_audio.narration.help import tips
from ce_audio.narration.message import Cue
from ce_audio.narration.rules import in_force
from ce_audio.narration.wording import VERBOSITIES, Wording
from ce_audio.options.cards import ENGLISH
from ce_audio.options.house_rules import as_settings
from ce_audio.options.setup import Setup
from tests.engine.random_rules import random_rules
from tests.rigs.table import Seat, deal

NAMES = ("Sam", "West", "East")
CUES = {
    Skipped: Cue.SKIP,
    Reversed: Cue.REVERSE,
    AnotherTurn: Cue.AGAIN,
    PenaltyRaised: Cue.PENALTY,
    PenaltyCancelled: Cue.CANCEL,
}


@cache
def random_moves():
    """Each as its events, and the views before and after it, for seat 0."""
    found = []
    for seed in range(43):
        rng = Random(seed)
        rules = [*REGIONAL_GAMES.values()][seed] if seed < 3 else random_rules(rng, 3)
        match = Match(rules, 3, rng.shuffle)
        for _ in range(50):
            if match.winners:
                break
            before = match.view(0)
            events = match.apply(rng.choice(match.legal_actions()))
            found.append(([seen_by(event, 0) for event in events], before, match.view(0)))
    return found


def own_turn(view):
    return view.turn == 0 and view.phase is Phase.PLAY


def told(wording, events, before, after):
    messages = [message for message in moves.tell(wording, events, before, after) if not message.known]
    return [*messages, turn.turn_line(wording, after)] if own_turn(after) else messages


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_every_effect_is_told_with_its_cue_and_nothing_twice(verbosity):
    seen = set()
    for events, before, after in random_moves():
        messages = told(Wording(verbosity, NAMES), events, before, after)
        due = {CUES[type(event)] for event in events if type(event) in CUES}
        if before.clockwise == after.clockwise or len(after.order) <= 2:
            due.discard(Cue.REVERSE)
        assert due <= {cue for message in messages if message.text for cue in message.cues}
        seen |= due
        for first, second in pairwise(messages):
            assert first.text != second.text
    assert seen == set(CUES.values())


@pytest.mark.parametrize("verbosity", VERBOSITIES[:3])
def test_no_number_of_cards_drawn_sounds_like_a_rank(verbosity):
    for move in random_moves():
        for message in told(Wording(verbosity, NAMES), *move):
            bare = (
                r"(?i)\b(draws?|drew|takes?|penalty|dealt) \d+\b(?! (cards?|of|clubs|diamonds|hearts|spades))"
            )
            assert not re.search(bare, message.text)


def test_several_people_hear_no_card_of_anyone_s_hand():
    wording = Wording("full", NAMES, here=(0, 1))
    for _, _, view in random_moves():
        if own_turn(view):
            assert not re.search(r"of (clubs|diamonds|hearts|spades)", hand_told(wording, view))


def hand_told(wording, view):
    """The turn line, less the cards that anyone can tell would answer a penalty."""
    return turn.turn_line(wording, view).text.replace(turn.need(wording, view), "")


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_an_opponent_who_keeps_a_card_sounds_like_one_who_passes(verbosity):
    def heard(drawn):
        match = Match(Rules(keep_drawn=True), 2, list.sort, deal=deal("5h 6h", "9d 4c", stock=drawn))
        wording, messages = Wording(verbosity, NAMES[1:], here=(1,)), []
        for action in (Draw(), Keep()):
            if match.turn == 0:
                before = match.view(1)
                events = [seen_by(event, 1) for event in match.apply(action)]
                messages += moves.tell(wording, events, before, match.view(1))
        return messages

    assert heard("2c") == heard("2h") != []


@pytest.mark.parametrize("order", ["suit", "rank"])
def test_the_playable_cards_can_be_decoded_from_every_terse_line(order):
    views = [view for _, _, view in random_moves() if own_turn(view)]
    views = [view for view in views if not (view.may_keep or view.open_play or view.may_demand)]
    assert len(views) > 300
    for view in views:
        line = turn.turn_line(Wording("terse", NAMES, order=order), view).text
        heading, choices = line.lower().split(".")[0].split(": ")
        ordinary, wilds, other_suit_heard = [], "", False
        for choice in choices.split(", "):
            if choice.startswith("wild"):
                wilds = choice
            elif cards := ENGLISH.leading_cards(choice.split())[0]:
                ordinary += cards
                other_suit_heard = other_suit_heard or cards != [JOKER]
            elif choice not in ("draw", "accept"):
                assert not other_suit_heard
                ordinary += ENGLISH.leading_cards([choice, heading])[0]
        assert sorted(ordinary) == sorted(card for card in view.playable if not view.is_wild(card))
        assert wilds == ["", "wild", "wilds"][min(2, len(view.playable) - len(ordinary))]


def answer_to(line):
    """What someone would type who had heard only this line."""
    line = line.lower()
    if line.startswith(("name a suit", "suit?")):
        return "hearts"
    if line.startswith(("demand a rank", "rank, or none")):
        return "none"
    if found := re.match(r"which one: (.+?)(,| or)", line):
        return found[1]
    if found := re.match(r"(?:which .*: )?(clubs|diamonds|hearts|spades)(,| or).*\?", line):
        return found[1]
    if found := re.search(r"(?:you can play|you can add|^add|drew) (.+?)[,.]", line):
        return found[1]
    if found := re.match(
        r"(clubs|diamonds|hearts|spades|any card|penalty .+?|.+? to miss|demand for .+?): (.+?)[,.]", line
    ):
        bare_rank = " " not in found[2] and found[2] not in ("draw", "accept", "wild", "wilds", "joker")
        return f"{found[2]} {found[1]}" if bare_rank else found[2].replace("accept", "draw")
    if re.match(r"\w+ \w+(,| or).*\?", line):
        return " ".join(line.replace(",", "").split()[:2])
    return "draw" if "draw" in line or "type d" in line else "next"


@pytest.mark.parametrize("verbosity", ["normal", "terse"])
@pytest.mark.parametrize("seed", range(16))
def test_the_turn_line_alone_is_enough_to_choose_a_legal_move(seed, verbosity):
    rules = random_rules(Random(seed), 2)
    you = Seat(seed=seed, verbosity=verbosity, opponents=1, level="easy", **as_settings(rules))
    for _ in range(25):
        if you.finished:
            break
        line = you.messages[-1].text
        you(answer_to(line))
        assert Cue.REFUSAL not in you.messages[0].cues, (line, you.messages[0].text)
    assert you.viewpoint.next_move > 1


def described(rules, seats=2, verbosity="normal"):
    return " ".join(in_force(Wording(verbosity), Setup(rules, NAMES[:seats])))


@pytest.mark.parametrize(
    ("game", "facts"),
    [
        (
            "german",
            ["A jack is wild", "After a 7, the next player must draw 2 cards.", "An 8 skips", "32 cards"],
        ),
        ("german", ["A wild does not fit on a wild.", "An ace is worth 11 points.", "play it or keep it"]),
        (
            "dutch",
            ["A 7 or a king gives", "After a joker, the next player must draw 5", "play any penalty card"],
        ),
        ("dutch", ["still takes a turn", "cannot be your last", "a reverse gives another turn", "54 cards"]),
        ("british", ["An ace is wild", "After a black jack", "A red jack cancels", "next up or down"]),
    ],
)
def test_rules_describes_the_regional_games(game, facts):
    text = described(REGIONAL_GAMES[game])
    assert [fact for fact in facts if fact not in text] == []
    assert "8 is wild" not in text


def test_rules_and_tips_leave_out_what_does_not_apply():
    assert "another turn" not in described(Rules(powers=True, reverse_skips=True), seats=3)
    assert "any card may follow" not in described(Rules(jokers=1, cards={"joker": "wild"}))
    assert "Forgetting costs nothing." in described(Rules(last_card=True, forgot=0))
    no_wilds = Rules(cards={"8": "plain"})
    assert "wild" not in described(no_wilds) + " ".join(tips(no_wilds))


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_any_rules_are_described_in_whole_sentences(verbosity):
    for seed in range(30):
        rules = random_rules(Random(seed), 3)
        for line in [*in_force(Wording(verbosity), Setup(rules, NAMES)), *tips(rules)]:
            assert re.fullmatch(r"[A-Z\d][\w ,.:;']+\.", line)


def test_help_begins_with_the_open_question():
    you = Seat(deal("5h 6h", "9d 4c", stock="2c"), keep_drawn=True)
    you("d")
    assert you("help")[0].startswith("Y plays the card that you drew.")


def test_gone_does_not_tell_a_pass_from_a_keep():
    said = {}
    for keep in (False, True):
        you = Seat(deal("5c 6h 2h", "9d 4d", stock="2s"), keep_drawn=keep)
        you("5c")
        said[keep] = "could not match" in " ".join(you("gone"))
    assert said == {False: True, True: False}


def test_a_penalty_that_nothing_answers_is_said_once():
    match = Match(Rules(powers=True, stack="off"), 2, list.sort, deal=deal("2c 5h", "9d 2h"))
    match.apply(match.legal_actions()[0])
    line = turn.turn_line(Wording("full", NAMES[:2], here=(1,), counts="never"), match.view(1))
    assert line.text == "Your turn. Draw 2 cards as a penalty."


def test_the_card_after_a_joker_sounds_its_suit():
    rules = Rules(jokers=1)
    match = Match(rules, 2, list.sort, deal=deal("jk 5h 6h", "9c 2h 3h", rules=rules))
    match.apply(match.legal_actions()[0])
    before = match.view(0)
    events = match.apply(replace(match.legal_actions()[0], card=Card.from_code("9c")))
    (message,) = moves.tell(Wording("terse", NAMES[:2]), events, before, match.view(0))
    assert (message.text, message.cues) == ("West 9 clubs.", (Cue.CLUBS,))
