"""Builds rules for the next match, card by card."""

from collections.abc import Sequence
from functools import partial

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.handlers.settings import tell_of_regional_game, write_rules
from ce_audio.client.screens.menu import Menu, present
from ce_audio.client.screens.question import TextEntry
from ce_audio.client.screens.screen import Item
from ce_audio.engine import CARD_GROUPS, CardGroup, Effect, EffectKind, Rules, pack_for
from ce_audio.narration import menus, rules
from ce_audio.narration import settings as words
from ce_audio.narration.nouns import group_name, points_counted, rank_name
from ce_audio.narration.phrase import Text
from ce_audio.options.house_rules import GAMES, PLAIN_RULES, as_pairs, combined, read_meaning, rule_value
from ce_audio.options.rule_file import path_for, saved_rules, title_of
from ce_audio.options.settings import SETTINGS
from ce_audio.options.values import Value, keyword

from .choosing import Chooser, with_value
from .new_match import change_table
from .settings import chooser

_EFFECTS = (
    *(kind.value for kind in (EffectKind.PLAIN, EffectKind.WILD, EffectKind.SKIP, EffectKind.REVERSE)),
    *(kind.value for kind in (EffectKind.AGAIN, EffectKind.CANCEL)),
    *(str(Effect(EffectKind.DRAW, count)) for count in range(1, 11)),
)
_COSTS = (*range(16), 20, 25, 30, 40, 50, 100)


def rules_menu(game: Game) -> None:
    def hear() -> None:
        present(game, menus.HEAR_RULES(), rules.in_force(game.wording, tables.next_table(game)))

    def by_card(title: Text, name: str) -> Item:
        return Item(title(), lambda: game.open(Menu(game, title, partial(_ranks, game, name))))

    def items() -> list[Item]:
        return [
            _game(game).item(),
            by_card(menus.CARD_EFFECTS, "card"),
            Item(
                menus.HOUSE_RULES(),
                lambda: game.open(Menu(game, menus.HOUSE_RULES, partial(_house_rules, game))),
            ),
            by_card(menus.CARD_VALUES, "value"),
            Item(menus.HEAR_RULES(), hear),
            Item(menus.SAVE_RULES(), partial(ask_for_a_name, game)),
        ]

    game.open(Menu(game, partial(words.label, "rules"), items))


def ask_for_a_name(game: Game) -> None:
    def save(name: str) -> None:
        # From here on the rules go by their name.
        path, rules = path_for(name), tables.next_table(game).rules
        write_rules(game, path, rules, lambda: change_table(game, {"rules": keyword(path.stem)}))

    game.open(TextEntry(game, menus.RULES_NAME(), save))


def _game(game: Game) -> Chooser:
    def read(given: str) -> Value:
        tell_of_regional_game(game, given)
        return SETTINGS["rules"].read("rules", given)

    return Chooser(
        game,
        menus.GAME(),
        tables.next_settings(game).rules,
        [*GAMES, *saved_rules()],
        lambda name: title_of(str(name)) or words.value_name("rules", name),
        lambda name: change_table(game, {"rules": name}),
        read=read,
        # Choosing a game drops the house rules, which a stray arrow must not do.
        steps=False,
    )


def _house_rules(game: Game) -> list[Item]:
    in_force = tables.next_table(game).rules

    def change(name: str, value: Value) -> Sequence[str]:
        return change_table(game, {name: value})

    return [
        chooser(game, name, rule_value(in_force, name), partial(change, name)).item() for name in PLAIN_RULES
    ]


def _ranks(game: Game, name: str) -> list[Item]:
    """One item for each rank in the pack. Enter goes on to its colours and its single cards."""
    in_force = tables.next_table(game).rules
    pack = set(pack_for(2, in_force))
    whole = [
        group for group in CARD_GROUPS if not group.colour and group.suit is None and group.cards[0] in pack
    ]
    items = []
    for group in whole:
        item, title = _group(game, name, in_force, group).item(), partial(rank_name, group.cards[0].rank)
        narrower = partial(game.open, Menu(game, title, partial(_within, game, name, group)))
        items.append(Item(title(), narrower if group.rank else item.choose, item.value, item.adjust))
    return items


def _within(game: Game, name: str, rank: CardGroup) -> list[Item]:
    in_force = tables.next_table(game).rules
    return [_group(game, name, in_force, group).item() for group in CARD_GROUPS if group.rank == rank.rank]


def _group(game: Game, name: str, in_force: Rules, group: CardGroup) -> Chooser:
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
    return Chooser(
        game, group_name(group), meaning, choices, name_of, choose, partial(read_meaning, name, str(group))
    )
