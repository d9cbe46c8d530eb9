"""Commands for playing with friends. Only hosting and joining import the network."""

from collections.abc import Callable, Sequence
from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import Menu, present
from ce_audio.client.dialogs.question import Question, TextEntry
from ce_audio.client.friends.finding import friends_of, require_friends
from ce_audio.client.game import Game
from ce_audio.client.state import Item
from ce_audio.commands.declaration import Argument
from ce_audio.engine import MAX_SEATS, Phase
from ce_audio.narration import friends as words
from ce_audio.narration.nouns import all_of, one_of
from ce_audio.narration.phrase import Text, sentences
from ce_audio.narration.wording import computer_name
from ce_audio.options.friends import plain_chat, read_code
from ce_audio.options.happenings import Presence

from . import command

_GUESTS = Argument(lambda text: range(1, MAX_SEATS).index(int(text)) + 1, words.TAKES_GUESTS)
_GUEST = Argument(str.strip, words.TAKES_GUEST)


def _require_no_friends(game: Game) -> None:
    if game.friends:
        raise game.refused(words.ALREADY_WITH_FRIENDS)


@command("host", words.ABOUT_HOST, argument=_GUESTS, needs="network", real=True, typed_only=True)
def host(game: Game, guests: int = 1, computers: int = 0, onlookers: int = 0) -> None:
    from ce_audio.client.friends import starting

    _require_no_friends(game)
    starting.host_from_here(game, guests, computers, onlookers)


@command(
    "join",
    words.ABOUT_JOIN,
    argument=Argument(read_code, words.TAKES_CODE),
    needs="network",
    real=True,
    typed_only=True,
)
def join(game: Game, code: str = "") -> None:
    _require_no_friends(game)
    if not code:
        game.open(TextEntry(game, "code", words.ENTER_CODE(), lambda text: join(game, read_code(text))))
        return
    from ce_audio.client.friends import starting

    starting.join(game, code)


@command("invite", words.ABOUT_INVITE, needs="network", real=True, typed_only=True)
def invite(game: Game, onlooker: bool = False) -> None:
    if friends := friends_of(game):
        friends.order("invite onlooker" if onlooker else "invite")
        game.talk.say(game.words(words.GETTING_CODE))
    elif onlooker:
        host(game, 0, len(tables.next_table(game).levels), 1)
    else:
        host(game)


@command("invite onlooker", words.ABOUT_INVITE_ONLOOKER, needs="network", real=True, typed_only=True)
def invite_onlooker(game: Game) -> None:
    invite(game, onlooker=True)


@command("code", words.ABOUT_CODE, aliases=("codes",), at_once=True, typed_only=True)
def code(game: Game) -> None:
    from ce_audio.client.friends.room import code_lines

    roster, _ = require_friends(game).table(as_host=True)
    if not (lines := code_lines(game.wording, roster, digits=True)):
        raise game.refused(words.GETTING_CODE if roster.getting_codes else words.NO_CODE)
    present(game, words.CODES(), lines, least=2)


@command("start", words.ABOUT_START, real=True, typed_only=True)
def start(game: Game) -> None:
    friends = require_friends(game)
    if friends.match and friends.member.is_host:
        raise game.refused(words.ALREADY_DEALT)
    friends.order("start")


@command(
    "say",
    words.ABOUT_SAY,
    argument=Argument(plain_chat, words.TAKES_WORDS, verbatim=True),
    at_once=True,
    typed_only=True,
)
def say(game: Game, text: str = "") -> None:
    friends = require_friends(game)
    if text:
        friends.say(text)
    else:
        game.open(TextEntry(game, "say", words.ENTER_CHAT(), lambda typed: friends.say(plain_chat(typed))))


@command("chat", words.ABOUT_CHAT, at_once=True, typed_only=True)
def chat(game: Game) -> None:
    said = list(require_friends(game).chat)
    if not said:
        raise game.refused(words.NO_CHAT)
    items = [Item(str(number), text) for number, text in enumerate(said, 1)]
    if said[1:]:
        listed = Menu(game, "list", words.CHAT, lambda: items, len(said) - 1)
        game.offer(browse=partial(game.open, listed), tell_whole=partial(game.talk.say, *said))
    else:
        game.talk.say(*said)


@command("mute chat", words.ABOUT_MUTE_CHAT, at_once=True, typed_only=True)
def mute_chat(game: Game, muted: bool = True) -> None:
    require_friends(game).chat_muted = muted
    game.talk.answer(game.words(words.CHAT_MUTED if muted else words.CHAT_UNMUTED), public=True)


@command("unmute chat", words.ABOUT_UNMUTE_CHAT, at_once=True, typed_only=True)
def unmute_chat(game: Game) -> None:
    mute_chat(game, muted=False)


@command("who", words.ABOUT_WHO, at_once=True, typed_only=True)
def who(game: Game) -> None:
    roster, plan = require_friends(game).table()
    computers = list(map(computer_name, plan.names[plan.people :]))
    told = sentences(
        words.who(((each.name, each.presence) for each in roster.people), roster.you),
        words.COMPUTERS(names=all_of(computers), count=len(computers)) if computers else "",
        words.AWAITED(count=roster.awaited) if roster.awaited else "",
    )
    game.talk.answer(told, public=True)


@command("stand in", words.ABOUT_STAND_IN, argument=_GUEST, real=True, typed_only=True)
def stand_in(game: Game, given: str = "") -> None:
    friends = require_friends(game)
    roster, plan = friends.table(as_host=True)
    seated = plan.names if friends.match and friends.match.viewpoint.phase is not Phase.MATCH_OVER else ()
    if not (
        away := [
            each.name for each in roster.people if each.presence is Presence.AWAY and each.name in seated
        ]
    ):
        raise game.refused(words.NOBODY_AWAY)
    _choose_guest(game, words.STAND_IN, away, given, partial(friends.order, "stand in"))


@command("remove", words.ABOUT_REMOVE, argument=_GUEST, real=True, typed_only=True)
def remove(game: Game, given: str = "") -> None:
    friends = require_friends(game)
    guests = [
        each.name for each in friends.table(as_host=True)[0].people if each.presence is not Presence.HOST
    ]

    def use(name: str) -> None:
        # A name that was typed out is no accident.
        if given:
            friends.order("remove", name)
        else:
            question = partial(game.words, words.CONFIRM_REMOVE, name=name)
            game.open(Question(game, question, partial(friends.order, "remove", name)))

    if not guests:
        raise game.refused(words.NO_GUESTS)
    _choose_guest(game, words.REMOVE, guests, given, use)


def _choose_guest(
    game: Game, title: Text, names: Sequence[str], given: str, use: Callable[[str], None]
) -> None:
    def choose(name: str) -> None:
        game.dialogs.pop()
        use(name)

    meant = [name for name in names if given.casefold() in ("", name.casefold())]
    if len(meant) == 1:
        use(meant[0])
    elif meant:
        game.open(
            Menu(game, "guests", title, lambda: [Item(name, name, partial(choose, name)) for name in names])
        )
    else:
        raise game.refused(words.WHICH_GUEST, names=one_of(names))


@command("hints off", words.ABOUT_HINTS_OFF, real=True, typed_only=True)
def hints_off(game: Game) -> None:
    require_friends(game).order("hints off")


@command("hints on", words.ABOUT_HINTS_ON, real=True, typed_only=True)
def hints_on(game: Game) -> None:
    require_friends(game).order("hints on")


@command("leave", words.ABOUT_LEAVE, real=True, typed_only=True)
def leave(game: Game) -> None:
    if game.tables[-1].id == "no-table":
        tables.play_alone(game)
        return
    friends = require_friends(game)
    if friends.match and friends.match.viewpoint.phase is not Phase.MATCH_OVER:
        question = words.CONFIRM_CLOSE if friends.member.is_host else words.CONFIRM_LEAVE
        game.open(Question(game, partial(game.words, question), friends.leave))
    else:
        friends.leave()
