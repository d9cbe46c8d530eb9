"""Builds rules for the next match, card by card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.changes import change_table
from ce_audio.client.dialogs.menu import Menu, present, with_value
from ce_audio.client.game import Game
from ce_audio.client.state import Field, Item, command_item, field_item
from ce_audio.engine import CARD_GROUPS, CardGroup, Effect, EffectKind, Rules, pack_for
from ce_audio.narration import menus, rules
from ce_audio.narration import settings as words
from ce_audio.narration.nouns import group_name, points_counted, rank_name
from ce_audio.options.house_rules import GAMES, PLAIN_RULES, as_pairs, combined, read_meaning, rule_value
from ce_audio.options.rule_file import saved_rules, title_of
from ce_audio.options.settings import SETTINGS
from ce_audio.options.values import Value, keyword

from .new_match import table_item

_EFFECTS = (
    *(kind.value for kind in (EffectKind.PLAIN, EffectKind.WILD, EffectKind.SKIP, EffectKind.REVERSE)),
    *(kind.value for kind in (EffectKind.AGAIN, EffectKind.CANCEL)),
    *(str(Effect(EffectKind.DRAW, count)) for count in range(1, 11)),
)
_COSTS = (*range(16), 20, 25, 30, 40, 50, 100)


def rules_menu(game: Game) -> Menu:
    def hear() -> None:
        present(game, menus.HEAR_RULES(), rules.in_force(game.wording, tables.next_table(game)))

    def beneath(id: str, title: Callable[[], str], items: Callable[[], list[Item]]) -> Item:
        return Item(id, title(), partial(game.open, Menu(game, id, title, items)))

    def items() -> list[Item]:
        return [
            _game(game),
            beneath("effects", menus.CARD_EFFECTS, partial(_ranks, game, "card")),
            beneath("house-rules", menus.HOUSE_RULES, partial(_house_rules, game)),
            beneath("values", menus.CARD_VALUES, partial(_ranks, game, "value")),
            Item("hear", menus.HEAR_RULES(), hear),
            command_item(menus.SAVE_RULES(), "save rules"),
        ]

    return Menu(game, "rules", partial(words.label, "rules"), items)


def _game(game: Game) -> Item:
    field = Field(
        tables.next_settings(game).rules,
        [*GAMES, *saved_rules()],
        lambda name: title_of(str(name)) or words.value_name("rules", name),
        lambda name: change_table(game, {"rules": name}),
        read=partial(SETTINGS["rules"].read, "rules"),
        # Choosing a game drops the house rules, which a stray arrow must not do.
        steps=False,
    )
    return field_item("game", menus.GAME(), field)


def _house_rules(game: Game) -> list[Item]:
    in_force = tables.next_table(game).rules
    return [table_item(game, name, rule_value(in_force, name)) for name in PLAIN_RULES]


def _ranks(game: Game, name: str) -> list[Item]:
    """One item for each rank in the pack. Enter goes on to its colours and its single cards."""
    in_force = tables.next_table(game).rules
    pack, items = set(pack_for(2, in_force)), []
    for group in CARD_GROUPS:
        if not group.colour and group.suit is None and group.cards[0] in pack:
            item, title = _group(game, name, in_force, group), partial(rank_name, group.cards[0].rank)
            narrower = partial(game.open, Menu(game, "rank", title, partial(_within, game, name, group)))
            items.append(replace(item, label=title(), does=narrower if group.rank else ""))
    return items


def _within(game: Game, name: str, rank: CardGroup) -> list[Item]:
    in_force = tables.next_table(game).rules
    return [_group(game, name, in_force, group) for group in CARD_GROUPS if group.rank == rank.rank]


def _group(game: Game, name: str, in_force: Rules, group: CardGroup) -> Item:
    effects = name == "card"
    meanings: set[Value] = {
        str(in_force.effect(card)) if effects else in_force.value(card) for card in group.cards
    }
    meaning = meanings.pop() if len(meanings) == 1 else None

    def name_of(value: Value) -> str:
        if value is None:
            return menus.VARIES()
        return rules.effect_name(Effect.parse(str(value))) if effects else points_counted(int(value))

    def choose(value: Value) -> Sequence[str]:
        # The narrowest rule wins, so those inside this group have to follow it.
        given = (text for text, _ in (in_force.cards if effects else in_force.values))
        inside = [text for text in given if set(CardGroup.parse(text).cards) <= set(group.cards)]
        added = as_pairs(dict.fromkeys([str(group), *inside], value))
        return change_table(game, {name: combined(name, tables.next_settings(game).get(name), added)})

    choices = _EFFECTS if effects else with_value(_COSTS, meaning)
    field = Field(meaning, choices, name_of, choose, partial(read_meaning, name, str(group)))
    return field_item(keyword(str(group)), group_name(group), field)
