"""Reads out the rules in force."""

import re
from collections import defaultdict
from collections.abc import Iterator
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
NAME = _("{Rules} rules.")
HEADING = n_("{Rules} rules, {count} player.", "{Rules} rules, {count} players.")
MATCHING = Phrase(_("Play a card of the suit in force, or of the top card's rank."), _("Match suit or rank."))
NUMBER_IS_WILD = Phrase(_("Your own number is your wild, and names a suit."), _("Your number is wild."))
STACKING = {
    Stack.SAME: Phrase(_("A penalty card of the same rank passes the total on."), _("The same rank stacks.")),
    Stack.ANY: Phrase(_("Any penalty card passes the total on."), _("Any penalty card stacks.")),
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
    AnswerSkip.PASS: Phrase(_("A skip card answers a skip, and hands it on."), _("A skip can be handed on.")),
    AnswerSkip.ADD: Phrase(
        _("A skip card answers a skip, and hands on the total of turns to miss."), _("Skips add up.")
    ),
}
STARTER_ACTS = Phrase(
    _("The starter has its effect, as if the seat before the leader had played it."), _("The starter acts.")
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
ASK_FOR_RULES = _("Type rules to hear them all.")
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


def without_rules(title: str) -> str:
    """The word rules is said after it, so a title loses its own."""
    return re.sub("(?i)[ _-]rules$", "", title)


def rules_name(setup: Setup) -> str:
    return without_rules(setup.title) or NAMES[preset_name(setup.rules)]()


def in_force(wording: Wording, setup: Setup) -> list[str]:
    rules = setup.rules
    effects = dict(_effects(wording, rules))
    own_wild = wording.say(NUMBER_IS_WILD) if rules.scoring is Scoring.COUNTDOWN else ""
    lines = [
        HEADING(rules=rules_name(setup), count=setup.seats),
        sentences(wording.say(MATCHING), own_wild, effects.pop(Effect(EffectKind.WILD), "")),
        *_drawing(wording, rules),
        *effects.values(),
        *map(wording.say, _penalty_rules(rules)),
        *_twists(wording, rules, setup.seats),
        *_ending(wording, rules, setup.seats),
        _values(wording, rules) if rules.scoring.has_points else "",
    ]
    return [line for line in lines if line]


def introduction(wording: Wording, setup: Setup) -> list[str]:
    lines = differences(wording, setup.rules, setup.seats)
    return [*lines[:-1], sentences(lines[-1], ASK_FOR_RULES())] if lines else []


def differences(wording: Wording, rules: Rules, seats: int) -> list[str]:
    """From `classic`, in four short lines at most."""

    def topics(rules: Rules) -> list[list[str]]:
        own_wild = brief.say(NUMBER_IS_WILD) if rules.scoring is Scoring.COUNTDOWN else ""
        return [
            [own_wild, *(told for _effect, told in _effects(brief, rules))],
            [*map(brief.say, _penalty_rules(rules)), *_twists(brief, rules, seats)],
            [*_drawing(brief, rules)],
            [*_ending(brief, rules, seats)],
        ]

    brief = wording if wording.verbosity == "full" else replace(wording, verbosity="terse")
    own, usual = topics(rules), topics(PRESETS["classic"])
    eights = CardGroup(Rank.EIGHT)
    if rules.scoring is not Scoring.COUNTDOWN and all(
        rules.has(card, EffectKind.PLAIN) for card in eights.cards
    ):
        own[0].append(brief.say(EFFECTS[EffectKind.PLAIN].rule, card=group_name(eights)))
    lines = [
        sentences(*(told for told in ours if told not in theirs))
        for ours, theirs in zip(own, usual, strict=True)
    ]
    first, *rest = [line for line in lines if line] or [""]
    return [DIFFERENCES(rules=first), *rest] if first else []


def _ending(wording: Wording, rules: Rules, seats: int) -> Iterator[str]:
    yield wording.say(RESHUFFLE[rules.reshuffle])
    yield wording.say(SCORINGS[rules.scoring], target=rules.target, hand=rules.hand_for(seats))
    worth: dict[int | str, list[Card]] = defaultdict(list)
    for card in sorted(set(pack_for(2, rules))):
        worth[rules.finish_on(card)].append(card)
    for finish, cards in worth.items():
        if isinstance(finish, str):
            yield wording.say(FINISH_DOUBLES, card=any_of(cards))
        elif finish:
            phrase = FINISH_ADDS if finish > 0 else FINISH_TAKES
            yield wording.say(phrase, card=any_of(cards), points=points_counted(abs(finish)))


def _effects(wording: Wording, rules: Rules) -> Iterator[tuple[Effect, str]]:
    for effect, groups in rules.special_cards().items():
        card = one_of(map(group_name, groups))
        yield effect, wording.say(EFFECTS[effect.kind].rule, cards=cards_counted(effect.count), card=card)


def _penalty_rules(rules: Rules) -> Iterator[Phrase]:
    if any(effect.kind is EffectKind.DRAW for effect in rules.special_cards()):
        yield STACKING[rules.stack]
        if rules.play_after_penalty:
            yield AFTER_PENALTY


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
    kinds = {effect.kind for effect in rules.special_cards()}
    wild_jokers = rules.effect(JOKER).kind is EffectKind.WILD
    due = {
        JOKERS: rules.jokers and not wild_jokers,
        NO_WILD_ON_WILD: not rules.wild_on_wild,
        WILD_JOKERS: rules.jokers and wild_jokers and not rules.wild_on_wild,
        NO_SPECIAL_FINISH: not rules.special_finish,
        REVERSE_SKIPS if rules.reverse_skips else REVERSE_IDLE: seats == 2 and EffectKind.REVERSE in kinds,
        FOLLOWING[rules.follow]: True,
        PACKS[rules.pack]: True,
        ANSWERING_SKIPS[rules.answer_skip]: EffectKind.SKIP in kinds,
        STARTER_ACTS: rules.starter_acts,
        FINISH_ACTS: rules.finish_acts and kinds & {EffectKind.DRAW, EffectKind.ALL_DRAW},
        DEAL: rules.hand or rules.decks or rules.jokers,
    }
    hand, pack = cards_counted(rules.hand_for(seats)), cards_counted(len(pack_for(seats, rules)))
    return (wording.say(phrase, cards=hand, pack=pack) for phrase, applies in due.items() if applies)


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
