"""How a phone gets in, and those that have."""

from functools import partial

from ce_audio.client.dialogs.menu import Menu
from ce_audio.client.dialogs.question import Question
from ce_audio.client.equipment import Phones
from ce_audio.client.game import Game
from ce_audio.client.state import Item
from ce_audio.narration import phones as words


def phones_items(game: Game) -> list[Item]:
    """For the main menu, if there is anything to show."""
    phones = game.equipment.phones
    if not phones or not (phones.invitation or phones.known()):
        return []
    menu = Menu(game, "phones", words.TITLE, partial(_items, game, phones))
    return [Item("phones", words.TITLE(), partial(game.open, menu))]


def _items(game: Game, phones: Phones) -> list[Item]:
    known = [
        Item(f"forget-{number}", words.FORGET(number=number), partial(_ask, game, phones, number), kind)
        for number, kind in phones.known().items()
    ]
    invitation = [Item("invitation", words.invitation(*phones.invitation))] if phones.invitation else []
    return invitation + (known or [Item("none", words.NONE_KNOWN())])


def _ask(game: Game, phones: Phones, number: int) -> None:
    def forget() -> None:
        phones.forget(number)
        game.talk.say(words.FORGOTTEN(number=number))
        game.screen.retell()

    game.open(Question(game, partial(words.CONFIRM_FORGET, number=number), forget))
