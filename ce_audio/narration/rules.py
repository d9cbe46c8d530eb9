"""Reads out the rules in force."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import replace

from ce_audio.engine import (
    JOKER,
    PRESETS,
    AnswerSkip,
    Card,
    CardGroup,
    Effect,
    EffectKind,
    Follow,
    Rank,
    Rules,
    Scoring,
    Stack,
    pack_for,
)
from ce_audio.options.house_rules import preset_name
from ce_audio.options.setup import Setup

from .effects import EFFECTS
from .house_rules import OWN_NAMES
from .nouns import RANK_CODES, any_of, cards_counted, group_name, one_of, points_counted
from .phrase import UNSAID, Phrase, _, n_, p_, sentences
from .wording import Wording

NAMES = {
    "classic": p_("a set of rules", "classic"),
    "traditional": p_("a set of rules", "traditional"),
    "switch": p_("a set of rules", "switch"),
    "countdown": p_("a set of rules", "countdown"),
    "german": p_("a set of rules", "german"),
    "dutch": p_("a set of rules", "dutch"),
    "british": p_("a set of rules", "british"),
    "russian": p_("a set of rules", "russian"),
    "czech": p_("a set of rules", "czech"),
    "polish": p_("a set of rules", "polish"),
    "swiss": p_("a set of rules", "swiss"),
    "french": p_("a set of rules", "french"),
    "custom": p_("a set of rules", "custom"),
}
"""As values of the setting. In a sentence, a regional game goes by its local name."""
NAME = _("{Rules} rules.")
HEADING = n_("{Rules} rules, {count} player.", "{Rules} rules, {count} players.")
MATCHING = Phrase(_("Play a card of the suit in force, or of the top card's rank."), _("Match suit or rank."))
NUMBER_IS_WILD = Phrase(
    _("Cards of your own number are wild for you, and name a suit."), _("Your number is wild.")
)
STACKING = {
    Stack.SAME: Phrase(
        _(
            "Instead of taking a penalty, you may play a penalty card of the same rank, and pass the total on."
        ),
        _("The same rank stacks."),
    ),
    Stack.ANY: Phrase(
        _("Instead of taking a penalty, you may play any penalty card, and pass the total on."),
        _("Any penalty card stacks."),
    ),
    Stack.OFF: Phrase(_("A penalty cannot be passed on."), _("No stacking.")),
}
AFTER_PENALTY = Phrase(_("A player who has drawn a penalty still takes a turn."), _("Play after a penalty."))
JOKERS = Phrase(_("A joker fits on anything, and any card may follow it."), _("A joker fits anything."))
WILD_JOKERS = Phrase(_("A joker fits on anything, even a wild."), JOKERS.terse)
PACKS = {
    52: Phrase(UNSAID),
    40: Phrase(_("The pack has 40 cards, with no 8, 9 or 10."), _("40 cards, with no 8, 9 or 10.")),
    36: Phrase(_("The pack has 36 cards, from the 6 up to the ace."), _("36 cards, from the 6 up.")),
    32: Phrase(_("The pack has 32 cards, from the 7 up to the ace."), _("32 cards, from the 7 up.")),
}
ANSWERING_SKIPS = {
    AnswerSkip.OFF: Phrase(UNSAID),
    AnswerSkip.PASS: Phrase(
        _("Instead of missing a turn, you may play a skip card, and hand the skip on."),
        _("A skip can be handed on."),
    ),
    AnswerSkip.ADD: Phrase(
        _("Instead of missing a turn, you may play a skip card, and hand on the total of turns to miss."),
        _("Skips add up."),
    ),
}
STARTER_ACTS = Phrase(
    _("The card that is turned up to start a round has its effect, as if it had just been played."),
    _("The starter acts."),
)
FINISH_ACTS = Phrase(
    _("A penalty card that ends the round is paid before the hands are counted."),
    _("A last penalty is paid."),
)
FINISH_DOUBLES = Phrase(_("Going out on {card} doubles the round's points."))
FINISH_ADDS = Phrase(_("Going out on {card} adds {points} to your score."))
FINISH_TAKES = Phrase(_("Going out on {card} takes {points} off your score."))
DRAW_AND_END = Phrase(
    _("If nothing fits, draw {cards}. That ends your turn, even if the card fits."),
    _("A draw ends your turn."),
)
DRAW_SEVERAL_AND_END = Phrase(
    _("If nothing fits, draw up to {cards}, stopping at one that does. That ends your turn."),
    DRAW_AND_END.terse,
)
DRAW_UNTIL_AND_END = Phrase(
    _("If nothing fits, draw until a card does. That ends your turn."), DRAW_AND_END.terse
)
DIFFERENCES = _("Unlike classic: {rules}")
SAME_AS_CLASSIC = _("Match the suit or the rank. An 8 is wild, and the lowest score wins.")
ASK_FOR_RULES = _("For the full rules, type rules.")
AIM = _("Be the first to empty your hand, by matching the suit or the rank.")
HOW_TO_CALL = _("To call, type last.")
HAND = Phrase(_("Each player is dealt {cards}."), _("Hands of {cards}."))
DEAL = Phrase(_("Each player is dealt {cards}, and {pack} are in play."), _("Hands of {cards}, from {pack}."))
NO_WILD_ON_WILD = Phrase(_("A wild does not fit on a wild."), _("No wild on a wild."))
NO_SPECIAL_FINISH = Phrase(_("A card with an effect cannot be your last."), _("No special finish."))
REVERSE_SKIPS = Phrase(_("Between two players, a reverse gives another turn."), _("A reverse plays again."))
REVERSE_IDLE = Phrase(_("Between two players, a reverse changes nothing."), _("A reverse changes nothing."))
_LAST_COUNTS = _("Only the last card's effect counts, once for each card like it that ends the play.")
FOLLOWING = {
    Follow.OFF: Phrase(UNSAID),
    Follow.RANK: Phrase(
        _("After a card you may add more of its rank. Type done to stop."),
        _("Add cards of one rank."),
        _LAST_COUNTS,
    ),
    Follow.RUN: Phrase(
        _("After a card you may add one of its rank, or the next up or down in its suit. Type done to stop."),
        _("Add by rank, or in a run."),
        _LAST_COUNTS,
    ),
}
DRAW_UNTIL = Phrase(
    _("If nothing fits, draw until a card does, and it is played at once."), _("Draw until one fits.")
)
DRAW_ONE = Phrase(
    _("If nothing fits, draw {cards}. A card that fits is played at once; otherwise you pass."),
    _("Draw {cards}."),
)
DRAW_SEVERAL = Phrase(
    _("If nothing fits, draw up to {cards}. A card that fits is played at once; otherwise you pass."),
    _("Draw up to {cards}."),
)
DRAW_UNTIL_KEEP = Phrase(
    _("If nothing fits, draw until a card does. You may play it, or keep it."),
    _("Draw until one fits, then play or keep."),
)
DRAW_ONE_KEEP = Phrase(
    _("If nothing fits, draw {cards}. If it fits, you may play it or keep it."),
    _("Draw {cards}, then play or keep."),
)
DRAW_SEVERAL_KEEP = Phrase(
    _("If nothing fits, draw up to {cards}. You may play the first that fits, or keep it."),
    _("Draw up to {cards}, then play or keep."),
)
FREE_DRAW = Phrase(_("You may draw while able to play, and must then still play."), _("Free draw."))
FREE_DRAW_KEEP = Phrase(
    _("You may draw one card while able to play, which is how you pass."), _("Free draw.")
)
NO_FREE_DRAW = Phrase(_("You may not draw while a card fits."), _("No free draw."))
LAST_CARD = Phrase(
    _("Call last card before or with the play that leaves you one card, or draw {cards}."),
    _("Call last card."),
)
LAST_CARD_FREE = Phrase(
    _("Call last card before or with the play that leaves you one card. Forgetting costs nothing."),
    LAST_CARD.terse,
)
RESHUFFLE = {
    True: Phrase(
        _("An empty stock is refilled from the discards, up to 20 times a round."), _("Reshuffles.")
    ),
    False: Phrase(_("An empty stock is not refilled."), _("No reshuffle.")),
}
SCORINGS = {
    Scoring.PENALTY: Phrase(
        _("Cards left in your hand count against you. When someone reaches {target}, the lowest score wins."),
        _("Penalty scoring to {target}."),
    ),
    Scoring.WINNER: Phrase(
        _("A round's winner scores all the other hands. The first to {target} wins."),
        _("Winner scoring to {target}."),
    ),
    Scoring.SINGLE: Phrase(_("One round decides. Its winner scores all the other hands."), _("One round.")),
    Scoring.KNOCKOUT: Phrase(
        _(
            "Cards left in your hand count against you. Past {target} you are out, and exactly on it you return to 0."
            " The last one left wins."
        ),
        _("Past {target} points you are out."),
    ),
    Scoring.PLACES: Phrase(
        _("One round, played on until one player is left. The first out wins."),
        _("One round, played on for places."),
    ),
    Scoring.COUNTDOWN: Phrase(
        _(
            "Everyone starts on {hand}. Going out drops your number by one, and deals you that many."
            " The first to 0 wins."
        ),
        _("Count down from {hand} to 0."),
    ),
}
VALUE = Phrase(_("{Card} is worth {points}."), p_("what a card is worth", "{Card}, {points}."))
VALUES = Phrase(
    _("{values} Any other card is worth its number."),
    _("{values} The rest by number."),
)
_OF_PENALTIES = (EffectKind.DRAW, EffectKind.ALL_DRAW, EffectKind.CANCEL, EffectKind.SHIELD)


def without_rules(title: str) -> str:
    """The word rules is said after it, so a title loses its own."""
    return re.sub("(?i)[ _-]rules$", "", title)


def game_name(name: str) -> str:
    """What its players call it. Any other name is the title of a rule file."""
    known = OWN_NAMES.get(name) or NAMES.get(name)
    return known() if known else without_rules(name)


def rules_name(setup: Setup) -> str:
    return without_rules(setup.title) or game_name(preset_name(setup.rules))


def in_force(wording: Wording, setup: Setup) -> list[str]:
    rules = setup.rules
    effects = dict(_effects(wording, rules))
    lines = [
        HEADING(rules=rules_name(setup), count=setup.seats),
        sentences(wording.say(MATCHING), _own_wild(wording, rules), effects.pop(Effect(EffectKind.WILD), "")),
        *_drawing(wording, rules),
        *effects.values(),
        *map(wording.say, _penalty_rules(rules)),
        *_twists(wording, rules, setup.seats),
        *_pack(wording, rules, setup.seats),
        *_ending(wording, rules, setup.seats),
        _values(wording, rules) if rules.scoring.has_points else "",
    ]
    return [line for line in lines if line]


def introduction(wording: Wording, setup: Setup) -> list[str]:
    """For someone who may know no such game, so it has the aim, the scoring and the wilds, however usual."""
    whole, rules, seats = _in_whole_sentences(wording), setup.rules, setup.seats
    wilds = [told for effect, told in _effects(whole, rules) if effect.kind is EffectKind.WILD]
    ending, *others, turn = _unlike_classic(whole, rules, seats, {_scoring(whole, rules, seats), *wilds})
    last = sentences(turn, HOW_TO_CALL() if rules.last_card else "", ASK_FOR_RULES())
    return [sentences(AIM(), ending), *filter(None, others), last]


def differences(wording: Wording, rules: Rules, seats: int) -> list[str]:
    lines = [line for line in _unlike_classic(_in_whole_sentences(wording), rules, seats) if line]
    return [DIFFERENCES(rules=lines[0]), *lines[1:]] if lines else []


def _in_whole_sentences(wording: Wording) -> Wording:
    """The short forms remind a player of a rule, and cannot teach it."""
    return wording if wording.verbosity == "full" else replace(wording, verbosity="normal")


def _unlike_classic(wording: Wording, rules: Rules, seats: int, even: Set[str] = frozenset()) -> list[str]:
    """A line for each topic, which may be empty. Sentences in `even` are told though `classic` has them."""
    classic = PRESETS["classic"]
    usual = {told for topic in _topics(wording, classic, seats) for told in topic}
    usual = {*usual, wording.say(HAND, cards=cards_counted(classic.hand_for(seats)))} - even
    return [
        sentences(*(told for told in topic if told not in usual)) for topic in _topics(wording, rules, seats)
    ]


def _topics(wording: Wording, rules: Rules, seats: int) -> list[list[str]]:
    """The ending and the pack, the special cards, the penalties, the twists, and the turn."""
    effects, eights = dict(_effects(wording, rules)), CardGroup(Rank.EIGHT)
    wilds = [_own_wild(wording, rules), effects.pop(Effect(EffectKind.WILD), "")]
    dealt = [card for card in eights.cards if card in rules.book.deck]
    if (
        rules.scoring is not Scoring.COUNTDOWN
        and dealt
        and all(rules.has(card, EffectKind.PLAIN) for card in dealt)
    ):
        wilds.append(wording.say(EFFECTS[EffectKind.PLAIN].rule, card=group_name(eights)))
    penalties = [effects.pop(effect) for effect in list(effects) if effect.kind in _OF_PENALTIES]
    return [
        [*_ending(wording, rules, seats), *_pack(wording, rules, seats)],
        [*wilds, *effects.values()],
        [*penalties, *map(wording.say, _penalty_rules(rules))],
        [*_twists(wording, rules, seats)],
        [*_drawing(wording, rules)],
    ]


def _ending(wording: Wording, rules: Rules, seats: int) -> Iterator[str]:
    yield wording.say(RESHUFFLE[rules.reshuffle])
    yield _scoring(wording, rules, seats)
    worth: dict[int | str, list[Card]] = defaultdict(list)
    for card in sorted(set(pack_for(2, rules))):
        worth[rules.finish_on(card)].append(card)
    for finish, cards in worth.items():
        if isinstance(finish, str):
            yield wording.say(FINISH_DOUBLES, card=any_of(cards))
        elif finish:
            phrase = FINISH_ADDS if finish > 0 else FINISH_TAKES
            yield wording.say(phrase, card=any_of(cards), points=points_counted(abs(finish)))


def _scoring(wording: Wording, rules: Rules, seats: int) -> str:
    return wording.say(SCORINGS[rules.scoring], target=rules.target, hand=rules.hand_for(seats))


def _own_wild(wording: Wording, rules: Rules) -> str:
    return wording.say(NUMBER_IS_WILD) if rules.scoring is Scoring.COUNTDOWN else ""


def _pack(wording: Wording, rules: Rules, seats: int) -> Iterator[str]:
    yield wording.say(PACKS[rules.pack])
    hand, in_play = cards_counted(rules.hand_for(seats)), len(pack_for(seats, rules))
    if in_play != rules.pack and (rules.hand or rules.decks or rules.jokers):
        yield wording.say(DEAL, cards=hand, pack=cards_counted(in_play))
    elif rules.hand or rules.decks:
        yield wording.say(HAND, cards=hand)


def _effects(wording: Wording, rules: Rules) -> Iterator[tuple[Effect, str]]:
    for effect, groups in rules.special_cards().items():
        card = one_of(map(group_name, groups))
        yield effect, wording.say(EFFECTS[effect.kind].rule, cards=cards_counted(effect.count), card=card)


def _penalty_rules(rules: Rules) -> Iterator[Phrase]:
    if EffectKind.DRAW in _kinds(rules):
        yield STACKING[rules.stack]
        if rules.play_after_penalty:
            yield AFTER_PENALTY
    if rules.finish_acts and _kinds(rules) & {EffectKind.DRAW, EffectKind.ALL_DRAW}:
        yield FINISH_ACTS


def _kinds(rules: Rules) -> set[EffectKind]:
    return {effect.kind for effect in rules.special_cards()}


def _drawing(wording: Wording, rules: Rules) -> Iterator[str]:
    if not rules.play_drawn:
        stuck = {None: DRAW_UNTIL_AND_END, 1: DRAW_AND_END}.get(rules.draw, DRAW_SEVERAL_AND_END)
        free = FREE_DRAW_KEEP
    elif rules.keep_drawn:
        stuck, free = (
            {None: DRAW_UNTIL_KEEP, 1: DRAW_ONE_KEEP}.get(rules.draw, DRAW_SEVERAL_KEEP),
            FREE_DRAW_KEEP,
        )
    else:
        stuck, free = {None: DRAW_UNTIL, 1: DRAW_ONE}.get(rules.draw, DRAW_SEVERAL), FREE_DRAW
    yield wording.say(stuck, cards=cards_counted(rules.draw or 0))
    yield wording.say(free if rules.free_draw else NO_FREE_DRAW)
    if rules.last_card:
        yield wording.say(LAST_CARD if rules.forgot else LAST_CARD_FREE, cards=cards_counted(rules.forgot))


def _twists(wording: Wording, rules: Rules, seats: int) -> Iterator[str]:
    kinds = _kinds(rules)
    wild_jokers = rules.effect(JOKER).kind is EffectKind.WILD
    due = {
        JOKERS: rules.jokers and not wild_jokers,
        NO_WILD_ON_WILD: not rules.wild_on_wild,
        WILD_JOKERS: rules.jokers and wild_jokers and not rules.wild_on_wild,
        NO_SPECIAL_FINISH: not rules.special_finish,
        REVERSE_SKIPS if rules.reverse_skips else REVERSE_IDLE: seats == 2 and EffectKind.REVERSE in kinds,
        ANSWERING_SKIPS[rules.answer_skip]: EffectKind.SKIP in kinds,
        FOLLOWING[rules.follow]: True,
        STARTER_ACTS: rules.starter_acts,
    }
    return (wording.say(phrase) for phrase, applies in due.items() if applies)


def _values(wording: Wording, rules: Rules) -> str:
    worth: dict[int, list[Card]] = defaultdict(list)
    for card in set(pack_for(2, rules)):
        if card.rank in RANK_CODES or rules.value(card) != card.rank:
            worth[rules.value(card)].append(card)
    told = (
        wording.say(VALUE, card=any_of(worth[value]), points=points_counted(value))
        for value in sorted(worth, reverse=True)
    )
    return wording.say(VALUES, values=sentences(*told))
