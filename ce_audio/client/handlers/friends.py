"""Commands at a table with friends."""

from collections.abc import Callable, Sequence
from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import Menu, present
from ce_audio.client.dialogs.question import Question, TextEntry
from ce_audio.client.friends.finding import friends_of, require_friends
from ce_audio.client.game import Game
from ce_audio.client.state import Item
from ce_audio.commands.declaration import Argument
from ce_audio.narration import friends as words
from ce_audio.narration import phones
from ce_audio.narration.nouns import all_of, one_of
from ce_audio.narration.phrase import Text, sentences
from ce_audio.narration.wording import computer_name
from ce_audio.options.friends import name_sound, plain_chat
from ce_audio.options.happenings import Presence

from . import command
from .tables import host

_SPOKEN_CHAT = ("hello", "good luck", "well played", "thank you", "one moment", "good night")
_GUEST = Argument(str.strip, words.TAKES_GUEST)


@command(
    "invite", words.ABOUT_INVITE, argument=_GUEST, spoken=("invite a player",), needs="network", real=True
)
def invite(game: Game, given: str = "") -> None:
    def order(name: str = "") -> None:
        require_friends(game).order("invite", name, as_host=not name)
        game.talk.say(game.words(words.GETTING_CODE))

    if not (friends := friends_of(game)):
        host(game)
    elif not given:
        order()
    elif game.equipment.club:
        move_seat(game)
    else:
        roster, _ = friends.table()
        friends.table(as_host=name_sound(given) != name_sound(roster.you))
        if not (guests := [each.name for each in roster.people if not each.host]):
            raise game.refused(words.NO_GUESTS)
        choose_guest(game, words.MOVE_SEAT, guests, given, order)


@command("move seat", words.ABOUT_MOVE_SEAT, spoken=("move a seat",), needs="network", real=True)
def move_seat(game: Game) -> None:
    if game.equipment.club:
        from ce_audio.client.friends.lobby import tell_carry_code

        tell_carry_code(game)
        return
    roster, _ = require_friends(game).table()
    if not (names := [each.name for each in roster.people if not each.host] if roster.host else [roster.you]):
        raise game.refused(words.NO_GUESTS)
    choose_guest(game, words.MOVE_SEAT, names, "", partial(invite, game))


@command(
    "invite onlooker", words.ABOUT_INVITE_ONLOOKER, spoken=("invite an onlooker",), needs="network", real=True
)
def invite_onlooker(game: Game) -> None:
    if friends := friends_of(game):
        friends.order("invite onlooker")
        game.talk.say(game.words(words.GETTING_CODE))
    else:
        host(game, 0, len(tables.next_table(game).levels), 1)


@command("invite phone", phones.ABOUT_INVITE, spoken=("invite a phone",), needs="phones", real=True)
def invite_phone(game: Game) -> None:
    from ce_audio.client.friends.starting import host_from_here

    house, friends = game.equipment.phones, friends_of(game)
    assert house
    if friends:
        friends.table(as_host=True)
    invitation = house.share()
    if friends:
        house.invite()
        game.talk.answer(phones.invitation(*invitation), public=True)
    else:
        host_from_here(game, 1, 0, phone=True)


@command("code", words.ABOUT_CODE, aliases=("codes",), spoken=("codes",), at_once=True)
def code(game: Game) -> None:
    from ce_audio.client.friends.room import link_lines, phone_lines

    friends = require_friends(game)
    roster, _ = friends.table(as_host=not (friends.member.roster and friends.member.roster.codes))
    if not (
        lines := [
            *words.code_lines(game.wording, roster.codes, digits=True),
            *phone_lines(game, roster),
            *link_lines(game, roster),
        ]
    ):
        raise game.refused(words.GETTING_CODE if roster.getting_codes else words.NO_CODE)
    present(game, words.CODES(), lines, least=2)


@command("start", words.ABOUT_START, spoken=("deal now",), real=True)
def start(game: Game) -> None:
    friends = require_friends(game)
    if friends.match and friends.is_host:
        raise game.refused(words.ALREADY_DEALT)
    friends.order("start")


@command(
    "say",
    words.ABOUT_SAY,
    argument=Argument(plain_chat, words.TAKES_WORDS, _SPOKEN_CHAT, verbatim=True),
    at_once=True,
)
def say(game: Game, text: str = "") -> None:
    friends = require_friends(game)
    if text:
        friends.say(text)
    else:
        game.open(TextEntry(game, "say", words.ENTER_CHAT(), lambda typed: friends.say(plain_chat(typed))))


@command("chat", words.ABOUT_CHAT, spoken=("read the chat",), at_once=True)
def chat(game: Game) -> None:
    said = list(require_friends(game).chat)
    if not said:
        raise game.refused(words.NO_CHAT)
    items = [Item(str(number), text) for number, text in enumerate(said, 1)]
    if said[1:] and game.settings.listen != "open":
        listed = Menu(game, "list", words.CHAT, lambda: items, len(said) - 1)
        game.offer(browse=partial(game.open, listed), tell_whole=partial(game.talk.say, *said))
    else:
        game.talk.say(*said)


@command("mute chat", words.ABOUT_MUTE_CHAT, at_once=True)
def mute_chat(game: Game, muted: bool = True) -> None:
    require_friends(game).chat_muted = muted
    game.talk.answer(game.words(words.CHAT_MUTED if muted else words.CHAT_UNMUTED), public=True)


@command("unmute chat", words.ABOUT_UNMUTE_CHAT, at_once=True)
def unmute_chat(game: Game) -> None:
    mute_chat(game, muted=False)


@command("who", words.ABOUT_WHO, spoken=("who is here",), at_once=True)
def who(game: Game) -> None:
    roster, plan = require_friends(game).table()
    computers = list(map(computer_name, plan.names[plan.people :]))
    told = sentences(
        words.who(((each.name, each.presence) for each in roster.people), roster.you),
        words.COMPUTERS(names=all_of(computers), count=len(computers)) if computers else "",
        words.AWAITED(count=roster.awaited) if roster.awaited else "",
    )
    game.talk.answer(told, public=True)


@command("standings", words.ABOUT_STANDINGS, at_once=True)
def standings(game: Game) -> None:
    friends = require_friends(game)
    roster = friends.member.roster or friends.table()[0]
    game.talk.answer(*words.standings(roster.players, asked=True), public=True)


@command("away", words.ABOUT_AWAY, spoken=("I am away",), real=True)
def away(game: Game) -> None:
    friends = require_friends(game)
    roster, _ = friends.table()
    if roster.you not in (each.name for each in roster.players):
        raise game.refused(words.ONLY_WATCHING)
    friends.order("away", as_host=False)


@command("here", words.ABOUT_HERE, spoken=("I am here", "I am back"), real=True)
def here(game: Game) -> None:
    friends = require_friends(game)
    if not friends.table()[0].stand_in:
        raise game.refused(words.NOT_AWAY)
    friends.order("here", as_host=False)


@command("nudge", words.ABOUT_NUDGE, real=True)
def nudge(game: Game) -> None:
    require_friends(game).order("nudge", as_host=False)


@command("stand in", words.ABOUT_STAND_IN, argument=_GUEST, real=True)
def stand_in(game: Game, given: str = "") -> None:
    """With no name: for whoever is away, or else whoever's turn it is."""
    friends = require_friends(game)
    (roster, plan), match = friends.table(), friends.match
    here = [plan.names[seat] for seat in match.viewpoint.here] if match else []
    seated = set(plan.names) - set(here) if match and not match.is_over else set()
    others = [
        each for each in roster.people if each.name in seated and each.presence != Presence.STOOD_IN_FOR
    ]
    if not given:
        absent = [each for each in others if each.presence == Presence.AWAY]
        others = absent or [each for each in others if match and each.name == match.awaited]
    if not others:
        raise game.refused(words.NOBODY_AWAY)
    order = partial(friends.order, "stand in", as_host=False)
    choose_guest(game, words.STAND_IN, [each.name for each in others], given, order)


@command(
    "remove", words.ABOUT_REMOVE, argument=_GUEST, spoken=("remove a guest",), real=True, confirm_heard=True
)
def remove(game: Game, given: str = "") -> None:
    def ask(name: str) -> None:
        question = partial(game.words, words.CONFIRM_REMOVE, name=name)
        game.open(Question(game, question, partial(friends.order, "remove", name)))

    friends = require_friends(game)
    if not (guests := [each.name for each in friends.table(as_host=True)[0].people if not each.host]):
        raise game.refused(words.NO_GUESTS)
    choose_guest(game, words.REMOVE, guests, given, ask)


def choose_guest(
    game: Game, title: Text, names: Sequence[str], given: str, use: Callable[[str], None]
) -> None:
    def choose(name: str) -> None:
        game.dialogs.pop()
        use(name)

    meant = [name for name in names if not given or name_sound(given) == name_sound(name)]
    if len(meant) == 1:
        use(meant[0])
    elif meant:
        game.open(
            Menu(game, "guests", title, lambda: [Item(name, name, partial(choose, name)) for name in names])
        )
    else:
        raise game.refused(words.WHICH_GUEST, names=one_of(names))


@command("hints off", words.ABOUT_HINTS_OFF, real=True)
def hints_off(game: Game) -> None:
    require_friends(game).order("hints off")


@command("hints on", words.ABOUT_HINTS_ON, real=True)
def hints_on(game: Game) -> None:
    require_friends(game).order("hints on")
