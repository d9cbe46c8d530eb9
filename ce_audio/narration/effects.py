"""What each effect is called, and how it is explained."""

from collections.abc import Iterable
from typing import NamedTuple

from ce_audio.engine import CardGroup, Effect, EffectKind

from .nouns import cards_counted, group_name
from .phrase import Phrase, Text, _, joined, p_, sentences


class Told(NamedTuple):
    name: Text
    rule: Phrase


EFFECTS = {
    EffectKind.WILD: Told(
        p_("what a card does", "wild"), Phrase(_("{Card} is wild and names a suit."), _("{Card} is wild."))
    ),
    EffectKind.SKIP: Told(
        p_("what a card does", "skip"), Phrase(_("{Card} skips the next player."), _("{Card} skips."))
    ),
    EffectKind.REVERSE: Told(
        p_("what a card does", "reverse"), Phrase(_("{Card} reverses play."), _("{Card} reverses."))
    ),
    EffectKind.AGAIN: Told(
        p_("what a card does", "play again"),
        Phrase(_("{Card} gives its player another turn."), _("{Card} plays again.")),
    ),
    EffectKind.DRAW: Told(
        p_("what a card does", "draw {cards}"),
        Phrase(_("After {card}, the next player must draw {cards}."), _("{Card}: draw {cards}.")),
    ),
    EffectKind.CANCEL: Told(
        p_("what a card does", "cancel"),
        Phrase(_("{Card} cancels a penalty made with a card of its rank."), _("{Card} cancels.")),
    ),
    EffectKind.SHIELD: Told(
        p_("what a card does", "shield"),
        Phrase(_("{Card} answers any penalty, and wipes it out."), _("{Card} stops any penalty.")),
    ),
    EffectKind.COVER: Told(
        p_("what a card does", "cover"),
        Phrase(
            _(
                "After {card}, its player must play again, drawing until a card fits, even if it was their last."
            ),
            _("{Card} must be covered."),
        ),
    ),
    EffectKind.DEMAND: Told(
        p_("what a card does", "demand"),
        Phrase(
            _(
                "{Card} demands a plain rank, which everyone must play until its player's next turn has ended."
            ),
            _("{Card} demands a rank."),
        ),
    ),
    EffectKind.SHED: Told(
        p_("what a card does", "shed"),
        Phrase(_("{Card} takes its player's plain cards of that suit with it."), _("{Card} sheds its suit.")),
    ),
    EffectKind.ALL_DRAW: Told(
        p_("what a card does", "all draw {cards}"),
        Phrase(
            _("After {card}, everyone else draws {cards} at once."), _("{Card}: the others draw {cards}.")
        ),
    ),
    EffectKind.PLAIN: Told(p_("what a card does", "plain"), Phrase(_("{Card} has no effect."))),
}


def effect_names(effects: Iterable[Effect]) -> str:
    return joined(EFFECTS[effect.kind].name(cards=cards_counted(effect.count)) for effect in effects)


def explained(group: CardGroup, effects: Iterable[Effect]) -> str:
    rules = (
        EFFECTS[each.kind].rule.normal(card=group_name(group), cards=cards_counted(each.count))
        for each in effects
    )
    return sentences(*rules)
