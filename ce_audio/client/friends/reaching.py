"""Asks things of a club, and goes to one in the relay's place, with no lobby on the way."""

from collections.abc import Callable

from ce_audio.client.dialogs.question import TextEntry
from ce_audio.client.game import Game
from ce_audio.narration import friends as words
from ce_audio.narration.message import refusal
from ce_audio.network.club_messages import Answer, Arrive, Register, Request
from ce_audio.network.club_tables import ClubTables, refusal_in
from ce_audio.options.happenings import Happening
from ce_audio.options.names import read_name

from .room import WaitingRoom
from .venue import equip, equipment_at, go_home


def ask_club(
    game: Game,
    club: ClubTables,
    request: Request,
    then: Callable[[Answer], None],
    otherwise: Callable[[Happening], None],
) -> None:
    """What is typed meanwhile waits. A refusal is told."""

    def answered(answer: Answer) -> None:
        game.thinking -= 1
        if game.over:
            return
        with game.acting():
            if answer.refusal:
                why = refusal_in(answer)
                game.talk.answer(refusal(words.news(game.wording, why).text), public=True)
                otherwise(why)
            else:
                then(answer)

    game.thinking += 1
    club.ask(request, answered)


def reach(
    game: Game,
    server: str,
    then: Callable[[], None],
    otherwise: Callable[[], None] | None = None,
    *,
    patient: bool = False,
) -> None:
    """Do `then` as a player of the club with this link, or with none at home.

    If it is `patient`, it is done even while the club cannot be reached.
    """

    def give_up() -> None:
        if otherwise:
            otherwise()
        elif game.screen.id == "no-table":
            game.screen.retell()

    def refused(why: Happening) -> None:
        if why is Happening.NAME_TAKEN:
            ask_name(game, register)
        elif why is Happening.CLUB_UNREACHABLE and patient:
            go_in()
        else:
            give_up()

    def go_in() -> None:
        equip(game, there)
        with game.acting():
            then()
        if not game.friends:
            go_home(game)
            give_up()

    def register(name: str) -> None:
        ask_club(game, club, Register(name or game.settings.name, or_like_it=not name), settle, refused)

    def settle(answer: Answer) -> None:
        if answer.name:
            go_in()
        elif game.settings.name:
            register(game.settings.name)
        else:
            ask_name(game, register)

    there, here = equipment_at(game, server), game.equipment.club
    if not there.club:
        equip(game, there)
        then()
    elif here and here.address == there.club.address:
        then()
    else:
        club, club.by_lobby = there.club, False
        if not game.tables:
            WaitingRoom(game, None).enter(silently=True)
        ask_club(game, club, Arrive(), settle, refused)


def ask_name(game: Game, then: Callable[[str], None]) -> None:
    """It is empty if the player will take any."""

    def use(text: str) -> None:
        if name := text and read_name(text):
            game.preferences.change({"name": name})
        then(name)

    if not game.tables:
        WaitingRoom(game, None).enter(silently=True)
    game.open(TextEntry(game, "own-name", words.ENTER_NAME(), use, skip=words.NO_NAME()))
