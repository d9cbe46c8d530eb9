"""Reads out the rules in force."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ce_audio.engine import JOKER, Card, Effect, EffectKind, Follow, Rules, Scoring, Stack, pack_for
from ce_audio.options.house_rules import preset_name
from ce_audio.options.setup import Setup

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
    "custom": p_("a set of rules", "custom"),
}
_EFFECT_NAMES = {
    EffectKind.WILD: p_("what a card does", "wild"),
    EffectKind.SKIP: p_("what a card does", "skip"),
    EffectKind.REVERSE: p_("what a card does", "reverse"),
    EffectKind.AGAIN: p_("what a card does", "play again"),
    EffectKind.DRAW: p_("what a card does", "draw {cards}"),
    EffectKind.CANCEL: p_("what a card does", "cancel"),
    EffectKind.PLAIN: p_("what a card does", "plain"),
}
NAME = _("{Rules} rules.")
HEADING = n_("{Rules} rules, {count} player.", "{Rules} rules, {count} players.")
MATCHING = Phrase(_("Play a card of the suit in force, or of the top card's rank."), _("Match suit or rank."))
NUMBER_IS_WILD = Phrase(_("Your own number is your wild, and names a suit."), _("Your number is wild."))
EFFECTS = {
    EffectKind.WILD: Phrase(_("{Card} is wild and names a suit."), _("{Card} is wild.")),
    EffectKind.SKIP: Phrase(_("{Card} skips the next player."), _("{Card} skips.")),
    EffectKind.REVERSE: Phrase(_("{Card} reverses play."), _("{Card} reverses.")),
    EffectKind.AGAIN: Phrase(_("{Card} gives its player another turn."), _("{Card} plays again.")),
    EffectKind.DRAW: Phrase(
        _("After {card}, the next player owes {cards}."),
        _("{Card}: draw {cards}."),
    ),
    EffectKind.CANCEL: Phrase(
        _("{Card} cancels a penalty made with a card of its rank."), _("{Card} cancels.")
    ),
}
STACKING = {
    Stack.SAME: Phrase(_("A penalty card of the same rank passes the total on."), _("The same rank stacks.")),
    Stack.ANY: Phrase(_("Any penalty card passes the total on."), _("Any penalty card stacks.")),
    Stack.OFF: Phrase(_("A penalty cannot be passed on."), _("No stacking.")),
}
AFTER_PENALTY = Phrase(_("A player who has drawn a penalty still takes a turn."), _("Play after a penalty."))
JOKERS = Phrase(_("A joker fits on anything, and any card may follow it."), _("A joker fits anything."))
WILD_JOKERS = Phrase(_("A joker fits on anything, even a wild."), JOKERS.terse)
SHORT_PACK = Phrase(_("The pack has 32 cards, from the 7 up to the ace."), _("Short pack."))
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


def effect_name(effect: Effect) -> str:
    return _EFFECT_NAMES[effect.kind](cards=cards_counted(effect.count))


def in_force(wording: Wording, setup: Setup) -> list[str]:
    rules = setup.rules
    effects = dict(_effects(wording, rules))
    own_wild = wording.say(NUMBER_IS_WILD) if rules.scoring is Scoring.COUNTDOWN else ""
    matching = sentences(wording.say(MATCHING), own_wild, effects.pop(Effect(EffectKind.WILD), ""))
    powers = [*effects.values(), *map(wording.say, _penalty_rules(rules))]
    call = LAST_CARD if rules.forgot else LAST_CARD_FREE
    lines = [
        HEADING(rules=rules_name(setup), count=setup.seats),
        matching,
        *_drawing(wording, rules),
        wording.say(call, cards=cards_counted(rules.forgot)) if rules.last_card else "",
        *powers,
        *_twists(wording, setup),
        wording.say(RESHUFFLE[rules.reshuffle]),
        wording.say(SCORINGS[rules.scoring], target=rules.target, hand=rules.hand_for(setup.seats)),
        "" if own_wild else _values(wording, rules),
    ]
    return [line for line in lines if line]


def _effects(wording: Wording, rules: Rules) -> Iterator[tuple[Effect, str]]:
    for effect, groups in rules.special_cards().items():
        card = one_of(map(group_name, groups))
        yield effect, wording.say(EFFECTS[effect.kind], cards=cards_counted(effect.count), card=card)


def _penalty_rules(rules: Rules) -> Iterator[Phrase]:
    if any(effect.kind is EffectKind.DRAW for effect in rules.special_cards()):
        yield STACKING[rules.stack]
        if rules.play_after_penalty:
            yield AFTER_PENALTY


def _drawing(wording: Wording, rules: Rules) -> Iterator[str]:
    if rules.keep_drawn:
        stuck, free = (
            {None: DRAW_UNTIL_KEEP, 1: DRAW_ONE_KEEP}.get(rules.draw, DRAW_SEVERAL_KEEP),
            FREE_DRAW_KEEP,
        )
    else:
        stuck, free = {None: DRAW_UNTIL, 1: DRAW_ONE}.get(rules.draw, DRAW_SEVERAL), FREE_DRAW
    yield wording.say(stuck, cards=cards_counted(rules.draw or 0))
    yield wording.say(free if rules.free_draw else NO_FREE_DRAW)


def _twists(wording: Wording, setup: Setup) -> Iterator[str]:
    rules, seats = setup.rules, setup.seats
    kinds = {effect.kind for effect in rules.special_cards()}
    wild_jokers = rules.effect(JOKER).kind is EffectKind.WILD
    due = {
        JOKERS: rules.jokers and not wild_jokers,
        NO_WILD_ON_WILD: not rules.wild_on_wild,
        WILD_JOKERS: rules.jokers and wild_jokers and not rules.wild_on_wild,
        NO_SPECIAL_FINISH: not rules.special_finish,
        REVERSE_SKIPS if rules.reverse_skips else REVERSE_IDLE: seats == 2 and EffectKind.REVERSE in kinds,
        FOLLOWING[rules.follow]: True,
        SHORT_PACK: rules.pack != Rules().pack,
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
