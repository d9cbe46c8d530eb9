"""Sets what each card does, costs, or scores as the last one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.changes import change_table
from ce_audio.client.dialogs.menu import Menu, with_value
from ce_audio.client.game import Game
from ce_audio.client.state import Field, Item, field_item
from ce_audio.engine import CARD_GROUPS, Card, CardGroup, Effect, EffectKind, Rules, pack_for
from ce_audio.engine.choices import DOUBLE
from ce_audio.engine.effects import effects_in
from ce_audio.narration import menus
from ce_audio.narration import settings as words
from ce_audio.narration.effects import effect_names, explained
from ce_audio.narration.nouns import group_name, rank_name
from ce_audio.options.card_rules import as_pairs, read_meaning
from ce_audio.options.house_rules import combined
from ce_audio.options.values import Value, keyword

_PLAIN = Effect(EffectKind.PLAIN)
_SINGLES = [
    _PLAIN,
    *(Effect(kind) for kind in EffectKind if not kind.is_counted and kind is not EffectKind.PLAIN),
    *(Effect(EffectKind.DRAW, count) for count in range(1, 11)),
    *(Effect(EffectKind.ALL_DRAW, count) for count in range(1, 4)),
]
_POINTS = {"value": (*range(16), 20, 25, 30, 40, 50, 100), "finish": (-50, -40, -25, -20, -10, 0, 10, 20, 50)}


def ranks(game: Game, name: str) -> list[Item]:
    """One item for each rank in the pack. Enter goes on to its colours and its single cards."""
    return _ranks(game, partial(_group, game, name))


def several_effects(game: Game) -> list[Item]:
    """The same, but each group of cards opens a switch for each effect."""

    def item(in_force: Rules, group: CardGroup) -> Item:
        switches = Menu(game, "card", partial(group_name, group), partial(_switches, game, group))
        return replace(_group(game, "card", in_force, group), field=None, does=partial(game.open, switches))

    return _ranks(game, item)


def _ranks(game: Game, item_for: Callable[[Rules, CardGroup], Item]) -> list[Item]:
    def within(rank: CardGroup) -> list[Item]:
        now = tables.next_table(game).rules
        return [item_for(now, group) for group in CARD_GROUPS if group.rank == rank.rank]

    in_force = tables.next_table(game).rules
    pack, items = set(pack_for(2, in_force)), []
    for group in CARD_GROUPS:
        if not group.colour and group.suit is None and group.cards[0] in pack:
            item, title = item_for(in_force, group), partial(rank_name, group.cards[0].rank)
            narrower = partial(game.open, Menu(game, "rank", title, partial(within, group)))
            items.append(replace(item, label=title(), does=narrower if group.rank else item.does))
    return items


def _meaning(rules: Rules, name: str, card: Card) -> Value:
    if name == "card":
        return ", ".join(map(str, rules.effects(card)))
    return rules.value(card) if name == "value" else rules.book.finishes.get(card, 0)


def _give(game: Game, name: str, group: CardGroup, value: Value) -> Sequence[str]:
    in_force = tables.next_table(game).rules
    # The narrowest rule wins, so those inside this group have to follow it.
    given = dict({"card": in_force.cards, "value": in_force.values, "finish": in_force.finish}[name])
    inside = [text for text in given if set(CardGroup.parse(text).cards) <= set(group.cards)]
    added = as_pairs(dict.fromkeys([str(group), *inside], value))
    return change_table(game, {name: combined(name, tables.next_settings(game).get(name), added)})


def _group(game: Game, name: str, in_force: Rules, group: CardGroup) -> Item:
    meanings = {_meaning(in_force, name, card) for card in group.cards}
    meaning = meanings.pop() if len(meanings) == 1 else None

    def name_of(value: Value) -> str:
        return menus.VARIES() if value is None else words.meaning_name(name, str(value))

    def explain(value: Value) -> str:
        return (
            explained(group, effects_in(str(value))) if name == "card" and value else words.help_for(name)[0]
        )

    choices = list[Value](map(str, _SINGLES)) if name == "card" else with_value(_POINTS[name], meaning)
    choices += [DOUBLE] if name == "finish" else []
    use, read = partial(_give, game, name, group), partial(read_meaning, name, str(group))
    field = Field(meaning, choices, name_of, use, read, explain=explain)
    return field_item(keyword(str(group)), group_name(group), field)


def _switches(game: Game, group: CardGroup) -> list[Item]:
    in_force = tables.next_table(game).rules
    shared = set(in_force.effects(group.cards[0])).intersection(*map(in_force.effects, group.cards)) - {
        _PLAIN
    }

    def turn(effect: Effect, on: Value) -> Sequence[str]:
        effects = {each for each in shared if each.kind is not effect.kind} | ({effect} if on else set())
        return _give(
            game, "card", group, read_meaning("card", str(group), ", ".join(map(str, effects or [_PLAIN])))
        )

    def switch(effect: Effect) -> Item:
        name_of, explain = partial(words.value_name, "powers"), lambda _: explained(group, [effect])
        field = Field(effect in shared, [True, False], name_of, partial(turn, effect), explain=explain)
        return field_item(keyword(str(effect)), effect_names([effect]), field)

    return list(map(switch, dict.fromkeys([*_SINGLES[1:], *shared])))
