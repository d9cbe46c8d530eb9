"""Builds rules for the next match."""

from collections.abc import Callable
from functools import partial

from ce_audio.client import tables
from ce_audio.client.changes import change_table
from ce_audio.client.dialogs.menu import Menu, present
from ce_audio.client.game import Game
from ce_audio.client.state import Field, Item, command_item, field_item
from ce_audio.narration import house_rules, menus, rules
from ce_audio.narration import settings as words
from ce_audio.narration.phrase import sentences
from ce_audio.narration.problems import problem_text
from ce_audio.options.house_rules import games_for, rule_value
from ce_audio.options.problems import BadInput
from ce_audio.options.rule_file import rules_named, saved_rules, title_of
from ce_audio.options.values import Value

from . import card_rules
from .new_match import table_field


def rules_menu(game: Game) -> Menu:
    def hear() -> None:
        present(game, menus.HEAR_RULES(), rules.in_force(game.wording, tables.next_table(game)))

    def groups() -> list[Item]:
        return [
            _beneath(game, id, group.title, partial(_house_rules, game, group))
            for id, group in house_rules.GROUPS.items()
        ]

    def items() -> list[Item]:
        return [
            _game(game),
            _beneath(game, "effects", menus.CARD_EFFECTS, partial(card_rules.ranks, game, "card")),
            _beneath(game, "house-rules", menus.HOUSE_RULES, groups),
            _beneath(game, "values", menus.CARD_VALUES, partial(card_rules.ranks, game, "value")),
            _beneath(game, "finishes", menus.CARD_FINISHES, partial(card_rules.ranks, game, "finish")),
            _beneath(
                game, "several-effects", menus.SEVERAL_EFFECTS, partial(card_rules.several_effects, game)
            ),
            Item("hear", menus.HEAR_RULES(), hear),
            command_item(menus.SAVE_RULES(), "save rules"),
        ]

    return Menu(game, "rules", partial(words.label, "rules"), items)


def _beneath(game: Game, id: str, title: Callable[[], str], items: Callable[[], list[Item]]) -> Item:
    return Item(id, title(), partial(game.open, Menu(game, id, title, items)))


def _game(game: Game) -> Item:
    def name_of(name: Value) -> str:
        heard, local = words.value_name("rules", name), house_rules.OWN_NAMES.get(str(name))
        return title_of(str(name)) or (menus.WITH_VALUE(label=heard, value=local()) if local else heard)

    def explain(name: Value) -> str:
        try:
            lines = rules.differences(game.wording, rules_named(str(name)), tables.same_table(game).seats)
        except BadInput as error:
            return problem_text(error)
        return sentences(*lines) or rules.SAME_AS_CLASSIC()

    field = Field(
        tables.next_settings(game).rules,
        [*games_for(game.settings.language), *saved_rules()],
        name_of,
        lambda name: change_table(game, {"rules": name}),
        read=partial(words.read_value, "rules"),
        # Choosing a game drops the house rules, which a stray arrow must not do.
        steps=False,
        explain=explain,
    )
    return field_item("game", menus.GAME(), field)


def _house_rules(game: Game, group: house_rules.Group) -> list[Item]:
    def name_of(name: str, value: Value) -> str:
        meaning = house_rules.CHOICES.get((name, str(value)))
        return meaning() if meaning else words.value_name(name, value)

    def item(name: str, rule: house_rules.Rule) -> Item:
        field = table_field(game, name, rule_value(in_force, name))
        told = field._replace(name_of=partial(name_of, name), explain=lambda _: rule.explanation())
        return field_item(name, rule.label(), told)

    in_force = tables.next_table(game).rules
    return [item(name, rule) for name, rule in group.rules.items()]
