"""A club's lobby: giving a name, and finding a table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import Menu, present
from ce_audio.client.dialogs.question import Question, TextEntry
from ce_audio.client.game import Game
from ce_audio.client.state import Asks, Item, Key, ScreenState, command_item
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Line, Request
from ce_audio.narration import club as words
from ce_audio.narration import friends, menus, progress, refusals
from ce_audio.narration.message import About, Message
from ce_audio.narration.nouns import points_counted
from ce_audio.narration.phrase import joined
from ce_audio.narration.rules import rules_name
from ce_audio.network import club_messages as club
from ce_audio.network.club_messages import Answer, Listed
from ce_audio.network.club_tables import ClubTables
from ce_audio.options.club import read_club_link
from ce_audio.options.friends import plain_name, read_code
from ce_audio.options.names import read_name
from ce_audio.table.packing import Unreadable

from . import starting
from .reaching import ask_club
from .room import WaitingRoom
from .venue import equip, equipment_at

FOLLOW_SECONDS = 3.0


class Hall(WaitingRoom):
    """What lies beneath the lobby, while there is no match."""

    def __init__(self, game: Game) -> None:
        super().__init__(game, None)
        self.id = "club"

    def state(self) -> ScreenState:
        items = [command_item(words.LOBBY(), "lobby"), command_item(menus.MAIN(), "menu")]
        return ScreenState(self.id, Asks.NOTHING, prompt=words.HALL(), items=items, keys=tuple(Key))

    def retell(self) -> None:
        # The daily deal ends here.
        club_of(self.game).hand_in_daily()
        self.talk.say(Message(words.HALL(), event=About.WAITING), words.HOW_TO_LOBBY())

    def obey(self, order: Order) -> None:
        """Nothing is kept for someone who has no name, so that is asked for first."""

        def go_on(answer: Answer) -> None:
            if answer.name:
                _take_name(game, answer)
                WaitingRoom.obey(self, order)
            else:
                _ask_name(game, go_on)

        game, here = self.game, club_of(self.game)
        name = order.command.name if isinstance(order, Request) else ""
        unreached = name in ("host", "join") and not here.lobby.name
        if unreached or (here.wants_name and name not in ("quit", "help", "language", "lobby")):
            ask(game, club.Look(), go_on)
        else:
            super().obey(order)

    def press(self, key: Key) -> None:
        if key is not Key.ESCAPE:
            self.game.do("lobby")


class _Lobby(Menu):
    def follow(self) -> None:
        """Without a word."""
        game = self._game
        if self in game.dialogs and not game.over and club_of(game).follow_lobby():
            game.equipment.scheduler.later(FOLLOW_SECONDS, self.follow)

    def run(self, line: Line) -> None:
        """It is where a visit begins, so the commands for going to a table work in it too."""
        if isinstance(line.meaning, Request) and line.asks(
            "join", "host", "lobby", "block", "daily", "tutorial"
        ):
            self._game.dialogs.clear()
            self._game.screen.run(line)
        elif line.asks("alone"):
            play_alone(self._game)
        else:
            super().run(line)


def club_of(game: Game) -> ClubTables:
    if not game.equipment.club:
        raise game.refused(refusals.NOT_HERE)
    return game.equipment.club


def ask(
    game: Game,
    request: club.Request,
    then: Callable[[Answer], None],
    otherwise: Callable[[], None] = lambda: None,
) -> None:
    ask_club(game, club_of(game), request, then, lambda _: otherwise())


def stay(game: Game) -> None:
    """For the rest of this run, the lobby is where every table is left for."""
    tables, equipment = club_of(game), game.equipment
    if not tables.by_lobby:
        tables.by_lobby = True
        equip(game, equipment._replace(rewording={**equipment.rewording, **words.LOBBY_REWORDING}))
        game.preferences.settings = game.settings.changed({"server": tables.address})


def arrive_by_link(game: Game, link: str) -> None:
    equip(game, equipment_at(game, link))
    arrive(game, read_club_link(link).code)


def arrive(game: Game, code: str = "") -> None:
    """At launch: to the table with this code, or else to wherever the player was."""

    def settle(answer: Answer) -> None:
        if not answer.name:
            _ask_name(game, settle, str(game.launch.flags.get("name", "")))
            return
        _take_name(game, answer)
        at = next((each for each in club_of(game).saved() if each.id == answer.table), None)
        if code:
            starting.join(game, code)
        elif at:
            starting.go_to(game, at)
        elif answer.alone:
            tables.play_alone(game)
        else:
            _show(game, answer)

    stay(game)
    Hall(game).enter(silently=True)
    ask(game, club.Arrive(), settle, lambda: game.talk.say(Message(words.TRY_AGAIN(), event=About.WAITING)))


def open_lobby(game: Game) -> None:
    if not game.tables:
        Hall(game).enter(silently=True)
    ask(game, club.Look(), partial(_show, game))


def play_alone(game: Game) -> None:
    tables.play_alone(game)
    note_alone(game)


def note_alone(game: Game) -> None:
    """So that the next visit begins at that match."""
    club_of(game).ask(club.Look(alone=True), lambda _: None)


def tell_carry_code(game: Game) -> None:
    def tell(answer: Answer) -> None:
        game.talk.answer(words.CARRY_CODE(code=friends.spaced(answer.code)), public=True)

    ask(game, club.Carry(), tell)


def block(game: Game, name: str, blocked: bool = True) -> None:
    told = (words.BLOCKED if blocked else words.UNBLOCKED)(name=name)
    ask(game, club.Block(name, blocked), lambda _: game.talk.answer(told, public=True))


def _take_name(game: Game, answer: Answer) -> None:
    """For this run only."""
    game.preferences.settings = game.settings.changed({"name": plain_name(answer.name)})


def _ask_name(game: Game, then: Callable[[Answer], None], given: str = "") -> None:
    def use(text: str) -> None:
        if text:
            ask(game, club.Register(read_name(text)), then, again)
        else:
            game.open(TextEntry(game, "code", words.ENTER_CARRY(), carry))

    def carry(text: str) -> None:
        ask(game, club.Carry(read_code(text)), then, again)

    def again() -> None:
        game.open(TextEntry(game, "club-name", words.ENTER_NAME(), use, skip=words.PLAYED_BEFORE()))

    if given:
        use(given)
    else:
        again()


def _show(game: Game, answer: Answer) -> None:
    game.dialogs.clear()
    if not answer.name:
        _ask_name(game, partial(_show, game))
        return
    _take_name(game, answer)
    game.open(lobby := _Lobby(game, "lobby", words.LOBBY, partial(_items, game)))
    game.equipment.scheduler.later(FOLLOW_SECONDS, lobby.follow)


def _items(game: Game) -> list[Item]:
    def own(table: Listed) -> Item:
        label = words.YOUR_TURN if table.your_turn else words.YOUR_TABLE
        does = f"join {table.id}"
        return Item(
            f"table-{table.id}",
            label(table=plain_name(table.name)),
            does,
            _about(table, own=True),
            closes=True,
        )

    def other(table: Listed) -> Item:
        label, does = words.OPEN_TABLE(table=plain_name(table.name)), partial(sit, club.Sit(table=table.id))
        return Item(f"open-{table.id}", label, does, _about(table, own=False))

    def sit(request: club.Sit) -> None:
        starting.enter(game, club_of(game).sit(request))

    lobby = club_of(game).lobby
    name = partial(words.YOURSELF, name=plain_name(lobby.name))
    return [
        *(own(each) for each in lobby.own if each.your_turn),
        Item("find-seat", words.FIND_SEAT(), partial(sit, club.Sit())),
        Item("alone", friends.PLAY_ALONE(), partial(play_alone, game)),
        *(own(each) for each in lobby.own if not each.your_turn),
        *map(other, lobby.open),
        command_item(friends.HOST(), "menu host"),
        command_item(friends.JOIN(), "join"),
        command_item(words.LOOK_AGAIN(), "lobby"),
        replace(command_item(progress.DAILY_ITEM(), "daily"), closes=True),
        Item(
            "results",
            words.RESULTS(),
            lambda: ask(game, club_of(game).results(), partial(_tell_results, game)),
        ),
        Item("yourself", name(), lambda: game.open(Menu(game, "yourself", name, partial(_own_items, game)))),
        command_item(menus.SETTINGS(), "menu settings"),
        command_item(menus.QUIT(), "quit"),
    ]


def _about(table: Listed, *, own: bool) -> str:
    try:
        rules = rules_name(table.terms.setup())
    except Unreadable:
        rules = ""
    facts = (
        rules,
        words.FREE_SEATS(count=table.free) if table.free or not own else "",
        words.IN_PLAY() if table.in_progress else "",
        words.MINUTES_A_TURN(count=table.minutes) if table.timed else "",
    )
    return joined(filter(None, facts))


def _own_items(game: Game) -> list[Item]:
    def forgotten(_: Answer) -> None:
        game.talk.say(words.FORGOTTEN())
        game.quit(farewell=False)

    question = Question(game, words.CONFIRM_FORGET, partial(ask, game, club.Forget(), forgotten))
    blocked = map(plain_name, club_of(game).lobby.blocked)
    return [
        Item("carry", words.CARRY(), partial(tell_carry_code, game)),
        command_item(words.BLOCK(), "block"),
        *(
            Item(f"unblock-{name}", words.UNBLOCK(name=name), partial(block, game, name, False))
            for name in blocked
        ),
        Item("forget", words.FORGET(), partial(game.open, question)),
    ]


def _tell_results(game: Game, answer: Answer) -> None:
    lines = [
        (words.AHEAD if lead > 0 else words.BEHIND if lead < 0 else words.LEVEL)(
            name=plain_name(name), points=points_counted(abs(lead))
        )
        for name, lead in answer.results
    ]
    present(game, words.RESULTS(), lines or [words.NO_RESULTS()])
