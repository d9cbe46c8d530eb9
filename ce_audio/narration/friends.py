"""All that is said of playing with friends: codes, comings and goings, chat, commands and menus."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ce_audio.options.friends import CODE_DIGITS, TURN_MINUTES
from ce_audio.options.happenings import Happening, Presence, code_news
from ce_audio.storage.table_file import SavedTable

from .message import Cue, Message
from .phrase import UNSAID, Phrase, Text, _, joined, n_, p_, sentences
from .wording import Wording

NEWS = {
    Happening.JOINED: Phrase(_("{name} has joined.")),
    Happening.WATCHING: Phrase(_("{name} has joined as an onlooker."), _("{name} is watching.")),
    Happening.AWAY: Phrase(_("{name} is away."), more=_("The table keeps their place.")),
    Happening.BACK: Phrase(_("{name} is back.")),
    Happening.LEFT: Phrase(_("{name} has left the table."), _("{name} has left.")),
    Happening.REMOVED: Phrase(_("{name} has been removed from the table."), _("{name} was removed.")),
    Happening.STAND_IN: Phrase(
        _("A computer plays for {name} until they are back."), _("A computer plays for {name}.")
    ),
    Happening.SEAT_TAKEN_OVER: Phrase(
        _("A computer plays for {name} for the rest of the match."), _("A computer plays for {name}.")
    ),
    Happening.YOU_ARE_AWAY: Phrase(
        _("A computer plays for you. Type here when you are back."), _("You are away.")
    ),
    Happening.YOU_WERE_SILENT: Phrase(
        _("A computer is standing in for you. Press any key to take your seat back."),
        _("A computer plays for you."),
    ),
    Happening.YOU_ARE_HERE: Phrase(_("You have your seat back.")),
    Happening.TOO_SOON: Phrase(
        _("A guest can do that only when someone has kept the table waiting for a minute."), _("Too soon.")
    ),
    Happening.NUDGED: Phrase(_("{name} is waiting for you.")),
    Happening.YOU_NUDGED: Phrase(_("You have nudged {name}.")),
    Happening.NOBODY_TO_NUDGE: Phrase(_("The table is waiting for nobody else.")),
    Happening.NAMED: Phrase(_("This table is now called {name}.")),
    Happening.HELD: Phrase(_("The table is held, because the host's computer cannot save it.")),
    Happening.HELD_FULL: Phrase(_("The table is held, because the host's disk is full or failing.")),
    Happening.HELD_READ_ONLY: Phrase(_("The table is held, because the host's saved matches are read-only.")),
    Happening.HELD_LOCKED: Phrase(
        _("The table is held, because another program has locked the host's saved matches.")
    ),
    Happening.RELEASED: Phrase(_("The table is saved, and play goes on.")),
    Happening.RELAY_SAYS: Phrase(_("A message from the relay: {text}")),
    Happening.RELAY_REFUSES: Phrase(
        _("The relay refuses to serve this game; choose another with set relay.")
    ),
    Happening.NO_TRANSIT: Phrase(
        _("Only half of the relay answers; whoever runs it must update it, and open its second port.")
    ),
    Happening.MEMBER_CODE: Phrase(
        _("The code that takes the seat of {name} to another computer is {code}."), _("For {name}: {code}.")
    ),
    Happening.CODE_EXPIRED: Phrase(
        _("The relay has forgotten the code {code}, so a new one takes its place.")
    ),
    Happening.CODE_WITHDRAWN: Phrase(
        _("Three tries have failed, so the code {code} is not replaced. Type invite for another.")
    ),
    Happening.YOU_MOVED: Phrase(_("Your seat has moved to another computer.")),
    Happening.HINTS_OFF: Phrase(_("Hints are off at this table."), _("Hints off.")),
    Happening.HINTS_ON: Phrase(_("Hints are on at this table."), _("Hints on.")),
    Happening.WANTS_REMATCH: Phrase(_("{name} would like a rematch.")),
    Happening.TOO_MUCH_CHAT: Phrase(
        _("That came too soon after your other messages, and was not passed on."), _("Too fast. Not sent.")
    ),
    Happening.SAID: Phrase(_("{name} says: {text}")),
    Happening.RELAY_LOST: Phrase(
        _("The relay cannot be reached. The game keeps trying, and nothing is lost."),
        _("No relay. Still trying."),
    ),
    Happening.RELAY_BACK: Phrase(_("The relay answers again.")),
    Happening.NOT_SAVED: Phrase(
        _(
            "This table cannot be saved on this computer, so after quitting you might not be able to come back."
        ),
        _("This table cannot be saved."),
    ),
    Happening.UNREACHABLE: Phrase(
        _("The relay cannot be reached; check your internet connection, or choose another with set relay."),
        _("The relay cannot be reached."),
    ),
    Happening.YOU_MUST_UPDATE: Phrase(
        _("Your friend has a newer version of ce-audio, so you need to update yours.")
    ),
    Happening.CODE: Phrase(_("Your code is {code}.")),
    Happening.ONLOOKER_CODE: Phrase(_("The code for an onlooker is {code}.")),
    Happening.CODE_SPENT: Phrase(
        _("A try at the code {code} failed, so a new one takes its place."), _("The code {code} is spent.")
    ),
    Happening.GUEST_MUST_UPDATE: Phrase(
        _("Your guest has an older version of ce-audio, and needs to update.")
    ),
    Happening.GUEST_BROKEN: Phrase(_("The game of {name} sent something that cannot be used.")),
    Happening.SEATED: Phrase(_("You have joined the table of {name}."), _("Joined {name}.")),
    Happening.PRACTICE: Phrase(
        _(
            "The host has fixed the cards with a seed or a deal file, so your statistics leave this match out."
        ),
        _("A fixed deal, not counted."),
    ),
    Happening.WRONG_CODE: Phrase(_("That code is wrong; ask the host for the new one."), _("Wrong code.")),
    Happening.NOBODY_THERE: Phrase(
        _("Nobody is waiting at that code; check it, and that you and the host use the same relay."),
        _("Nobody is at that code."),
    ),
    Happening.HOST_MUST_UPDATE: Phrase(_("The host has an older version of ce-audio, and needs to update.")),
    Happening.HOST_AWAY: Phrase(
        _("The host is away, and the table waits. Type alone to play alone meanwhile, and keep your place."),
        _("The host is away."),
    ),
    Happening.HOST_BACK: Phrase(_("You are back at the table."), _("Back at the table.")),
    Happening.HOST_SLOW: Phrase(
        _("The host has not answered yet. Your move will be made when it arrives."), _("No answer yet.")
    ),
    Happening.HOST_BROKEN: Phrase(_("The host's game sent something that cannot be used, so you have left.")),
    Happening.MOVE_REFUSED: Phrase(_("The host's game did not take that move."), _("Move not taken.")),
    Happening.TABLE_CLOSED: Phrase(_("The host has closed the table.")),
    Happening.YOU_WERE_REMOVED: Phrase(_("The host has removed you from the table."), _("You were removed.")),
    Happening.NEW_HOST: Phrase(_("{name} runs the table now.")),
    Happening.TURN_LIMIT: Phrase(
        n_(
            "Here a computer stands in for anyone who takes {count} minute over a turn.",
            "Here a computer stands in for anyone who takes {count} minutes over a turn.",
        )
    ),
    Happening.OPENED: Phrase(_("The table is open to all.")),
    Happening.MADE_PRIVATE: Phrase(_("The table is private.")),
    Happening.MUTED: Phrase(_("{name} is muted.")),
    Happening.UNMUTED: Phrase(_("{name} may chat again.")),
    Happening.YOU_ARE_MUTED: Phrase(_("You are muted, so that was not passed on.")),
    Happening.NOT_ADMITTED: Phrase(_("The club does not let you in; ask for a link with its invitation.")),
    Happening.NAME_TAKEN: Phrase(_("That name is taken; choose another.")),
    Happening.NO_SUCH_CODE: Phrase(_("The club knows no such code.")),
    Happening.NO_SUCH_PLAYER: Phrase(_("No other player has that name.")),
    Happening.NO_FREE_SEAT: Phrase(_("That table has no seat for you.")),
    Happening.TOO_MANY_TRIES: Phrase(
        _("There have been too many tries from your address; wait two minutes.")
    ),
    Happening.TOO_MANY_TABLES: Phrase(_("You have as many tables as the club allows; leave one first.")),
    Happening.TOO_MANY_BLOCKED: Phrase(_("You have blocked as many players as the club allows.")),
    Happening.CLUB_FULL: Phrase(_("The club has no room for another table.")),
    Happening.CLUB_CANNOT_SAVE: Phrase(_("The club cannot save that now; its disk may be full.")),
    Happening.CLUB_DIFFERS: Phrase(
        _("The club and this game do not understand each other; one needs updating.")
    ),
    Happening.CLUB_UNREACHABLE: Phrase(_("The club cannot be reached.")),
    Happening.CLUB_UNTRUSTED: Phrase(_("The club's certificate cannot be trusted, so nothing was sent.")),
}
_CUES = {
    Happening.SAID: Cue.CHAT,
    Happening.WANTS_REMATCH: Cue.CHAT,
    Happening.YOU_NUDGED: Cue.CHAT,
    Happening.NUDGED: Cue.TURN,
    Happening.YOU_ARE_HERE: Cue.ARRIVAL,
    Happening.YOU_ARE_AWAY: Cue.DEPARTURE,
    **dict.fromkeys(
        (Happening.JOINED, Happening.WATCHING, Happening.BACK, Happening.SEATED, Happening.HOST_BACK),
        Cue.ARRIVAL,
    ),
    **dict.fromkeys(
        (Happening.AWAY, Happening.LEFT, Happening.REMOVED, Happening.HOST_AWAY, Happening.TABLE_CLOSED),
        Cue.DEPARTURE,
    ),
    **dict.fromkeys(
        (Happening.TOO_MUCH_CHAT, Happening.MOVE_REFUSED, Happening.TOO_SOON, Happening.NOBODY_TO_NUDGE),
        Cue.REFUSAL,
    ),
}
PRESENCE: dict[str, Text] = {
    Presence.EXPECTED: _("{name} has not come yet."),
    Presence.HOST: _("{name} is hosting."),
    Presence.PLAYING: _("{name} is here."),
    Presence.WATCHING: _("{name} is watching."),
    Presence.WAITING: _("{name} is watching until the next match."),
    Presence.AWAY: _("{name} is away."),
    Presence.STOOD_IN_FOR: _("{name} is away, and a computer is standing in."),
}
OWN_PRESENCE: dict[str, Text] = {
    Presence.STOOD_IN_FOR: _("A computer is standing in for you, as {name}."),
    Presence.HOST: _("You are hosting, as {name}."),
    Presence.PLAYING: _("You are playing, as {name}."),
    Presence.WATCHING: _("You are watching, as {name}."),
    Presence.WAITING: _("You are watching until the next match, as {name}."),
}
COMPUTERS = n_("{names} is a computer player.", "{names} are computer players.")
AWAITED = n_("Waiting for {count} more player.", "Waiting for {count} more players.")

EARLIER_CHAT = n_("Type chat for {count} earlier message.", "Type chat for {count} earlier messages.")
STANDINGS = _("Standings: {wins}.")
THIS_EVENING = _("This evening: {wins}.")

GETTING_CODE = Phrase(_("Getting a code."))
JOINING = Phrase(_("Joining."))
COMING_BACK = Phrase(_("Going back to your friends."))
GOING_TO = Phrase(_("Going to the table {name}."))
TABLE_IS_KEPT = Phrase(_("This table is called {name}, and stays in the Friends menu."), UNSAID)
PLACE_KEPT = Phrase(_("You keep your place at the table, which is in the Friends menu."), _("Place kept."))
HOST_CAME = Phrase(
    _("The host has come to your table. To go there, type join {table}."), _("The host has come.")
)
MISSED = Phrase(_("A match ended while you were away."))
OPEN_ELSEWHERE = Phrase(_("Another window is at that table."))
NO_SUCH_TABLE = Phrase(_("Give a code of nine digits, or the name of a table of yours: {names}."))
WAITING_FOR = Phrase(_("Waiting for {names}."))
START_WITHOUT = Phrase(_("Type start to deal without waiting."))
OR_ALONE = Phrase(_("Type alone to play alone meanwhile."), UNSAID)
NOT_AWAY = Phrase(_("No computer is playing for you."))
HOW_TO_JOIN = Phrase(
    _("A code is for one friend, who types join and then the code. Type code to hear it again."), UNSAID
)
DIGITS = Phrase(_("Digit by digit: {digits}."), _("{digits}."), braille=UNSAID)
NO_CODE = Phrase(_("No code is waiting to be used. Type invite for a new one."), _("No code is waiting."))
RENAMED = Phrase(_("At this table you are called {name}."), _("You are {name}."))
WAITING_FOR_DEAL = Phrase(_("Waiting for the host to deal."))
WAITING_FOR_HOST = Phrase(_("Waiting for the host."), more=_("To give up this table, type leave."))
WAITING_FOR_ROUND = Phrase(_("Waiting for round {number}."))
WAITING_FOR_AWAY = Phrase(_("Waiting for {name}, who is away."))
HOST_MAY = Phrase(
    _("Type stand in to have a computer play for them, or remove to send them away."),
    _("Stand in, or remove."),
)
READY_TO_START = Phrase(_("Type start to deal, or invite for another code."), _("Start, or invite."))
NO_TABLE = Phrase(
    _("Type join and a code, or host, or alone to play alone. The arrows open a menu."),
    _("Join, host or alone."),
)
NOT_DEALT = Phrase(_("No cards have been dealt yet."), _("Not dealt yet."))
NOT_SENT = Phrase(_("That was not sent, because the host is away."), _("Not sent."))
YOU_SAY = Phrase(_("You say: {text}"))
NO_CHAT = Phrase(_("Nobody has said anything yet."), _("No chat."))
CHAT_MUTED = Phrase(
    _("Chat is muted. Type chat to read it, or unmute chat to hear it again."), _("Chat muted.")
)
CHAT_UNMUTED = Phrase(_("Chat is on."))
REMATCH_ASKED = Phrase(_("You have asked the host for a rematch."), _("Rematch asked for."))
REMATCH_OR_QUIT = Phrase(
    _("Type new for a rematch, or quit."), p_("the two commands to type", "New or quit?")
)
YOU_LEFT = Phrase(_("You have left the table."))
HOST_TOLD_LATER = Phrase(_("The host will be told when they are at the table and your game is running."))
YOU_CLOSED = Phrase(_("You have closed the table."))
CONFIRM_LEAVE = Phrase(
    _("Leave this table for good? You would need a new code to come back. Yes or no."),
    _("Leave for good? Yes or no."),
)
CONFIRM_CLOSE = Phrase(
    _("Close this table for good, for everyone? Its standings are lost. Yes or no."),
    _("Close this table for everyone? Yes or no."),
)
CONFIRM_REMOVE = Phrase(_("Remove {name} from the table? Yes or no."), _("Remove {name}? Yes or no."))
NO_FRIENDS = Phrase(
    _("You are not at a table with friends. Type host to start one, or join and a code."),
    _("No friends here."),
)
ALREADY_WITH_FRIENDS = Phrase(
    _("You are at a table with friends. Type alone first, which keeps your place."), _("Type alone first.")
)
HOST_ONLY = Phrase(_("Only the host can do that."), _("Host only."))
ONLY_WATCHING = Phrase(_("You are watching this match, and have no cards."), _("You are watching."))
ALREADY_DEALT = Phrase(_("The cards are dealt. Type new for another match."), _("Already dealt."))
NOBODY_AWAY = Phrase(
    _("The table is waiting for no other player, so nobody needs a stand-in."), _("Nobody is away.")
)
NO_GUESTS = Phrase(_("No guest is at the table."), _("No guests."))
WHICH_GUEST = Phrase(_("Put one of these names after the command: {names}."), _("Who? {names}."))

HELP_TOPIC = p_("a help topic, as it is typed", "friends")
HELP_TITLE = p_("a help topic", "Playing with friends")
HELP_TALK = _(
    "Type say and then your words to chat, who to hear who is there, or leave to give up the table."
)
HELP_HOST = _("Code repeats the codes, invite makes another, and start deals without waiting for the rest.")
HELP_WAITING = _(
    "Type away to have a computer play for you, here to come back, or nudge to remind someone slow."
)
HELP_MENU = _("The arrows open a menu of all these.")
HELP = (
    _("Type host to get a code of nine digits, or host 3 for three codes, and read one to each friend."),
    _("A friend types join and then the code. The cards are dealt when everyone has come."),
    HELP_TALK,
    _("Type chat to read what has been said, and mute chat to stop hearing it."),
    HELP_WAITING,
    _("The host also has invite, invite onlooker, stand in, remove and hints off."),
    _("A table lasts. Next time, type tables and choose it. Standings tells who has won the most matches."),
    _("After quitting or a crash, start the game again to go back to the same turn."),
)

ABOUT_HOST = _("{Command} starts a table with friends. It takes a number of friends, or the name of a table.")
ABOUT_JOIN = _("{Command} takes you to a friend's table, with a code or with the name of a table of yours.")
ABOUT_INVITE = _("{Command} gives a code for one more player, or with a guest's name, for their own seat.")
ABOUT_INVITE_ONLOOKER = _("{Command} gives a code for someone who only listens and chats.")
ABOUT_CODE = _("{Command} repeats the codes that are still to be used.")
ABOUT_START = _("{Command} deals for the friends who have come, without waiting for the rest.")
ABOUT_SAY = _("{Command} sends the words after it to everyone at the table.")
ABOUT_CHAT = _("{Command} reads what your friends have said.")
ABOUT_MUTE_CHAT = _("{Command} keeps chat silent until you ask for it.")
ABOUT_UNMUTE_CHAT = _("{Command} lets you hear chat as it comes.")
ABOUT_WHO = _("{Command} tells who is at the table, and who is away.")
ABOUT_STAND_IN = _("{Command} has a computer play for a friend who is away or silent, until they are back.")
ABOUT_REMOVE = _("{Command} sends the guest whom you name from the table, for good.")
ABOUT_HINTS_OFF = _("{Command} turns hints and the coach off for everyone at your table.")
ABOUT_HINTS_ON = _("{Command} allows hints and the coach at your table.")
ABOUT_LEAVE = _("{Command} gives up a table with friends for good, whereas quit keeps your place.")
ABOUT_TABLES = _("{Command} lists your tables with friends, so that you can go to one.")
ABOUT_STANDINGS = _("{Command} tells how many matches each member of the table has won.")
ABOUT_AWAY = _("{Command} has a computer play for you until you are back.")
ABOUT_HERE = _("{Command} takes your seat back from the computer.")
ABOUT_NUDGE = _("{Command} reminds whoever the table is waiting for.")
ABOUT_ALONE = _("{Command} goes back to playing alone, and keeps your place at the table.")
ABOUT_MOVE_SEAT = _("{Command} gives a code that takes a guest's seat to another computer.")
ABOUT_RENAME = _("{Command} gives your table the name that follows.")
ABOUT_CLOSE = _("{Command} ends your table for good, after asking.")
TAKES_TABLE_NAME = _("That takes a name for the table.")
TAKES_GUESTS = _("Host takes the number of friends, from 1 to 9, or the name of a table.")
TAKES_CODE = _("Join takes a code of nine digits.")
TAKES_WORDS = _("Say takes the words that you want to send.")
TAKES_GUEST = _("That takes the name of a guest.")

FRIENDS = p_("a menu item", "Friends")
HOST = p_("a menu item", "Host a table")
JOIN = p_("a menu item", "Join with a code")
GET_CODES = p_("a menu item", "Start, and get the codes")
GUESTS = p_("a menu item", "Friends to invite")
COMPUTER_PLAYERS = p_("a menu item", "Computer players")
SAY = p_("a menu item", "Say something")
CHAT = p_("a menu item", "Chat so far")
MUTE_CHAT = p_("a menu item", "Mute chat")
UNMUTE_CHAT = p_("a menu item", "Unmute chat")
WHO = p_("a menu item", "Who is here")
CODES = p_("a menu item", "Hear the codes")
DEAL_NOW = p_("a menu item", "Deal now")
INVITE = p_("a menu item", "Invite a player")
INVITE_ONLOOKER = p_("a menu item", "Invite an onlooker")
STAND_IN = p_("a menu item", "Have a computer stand in")
REMOVE = p_("a menu item", "Remove a guest")
HINTS_OFF = p_("a menu item", "Turn hints off")
HINTS_ON = p_("a menu item", "Turn hints on")
LEAVE = p_("a menu item", "Leave the table")
STANDINGS_ITEM = p_("a menu item", "Standings")
NUDGE = p_("a menu item", "Nudge whoever is to move")
AWAY = p_("a menu item", "Have a computer play for me")
HERE = p_("a menu item", "Take my seat back")
MOVE_SEAT = p_("a menu item", "Move a seat to another computer")
RENAME = p_("a menu item", "Rename the table")
CLOSE = p_("a menu item", "Close the table for good")
TABLES = p_("a menu item", "Your tables")
TABLE_NAME = p_("a menu item", "Name of the table")
OWN_TABLE = p_("a menu item", "{name}, which you host")
FRIENDS_TABLE = p_("a menu item", "{name}, hosted by {host}")
UNNAMED_TABLE = p_("a menu item", "Your table with friends")
PLAY_ALONE = p_("a menu item", "Play alone")
ENTER_CODE = p_("what is to be typed", "The code")
ENTER_CHAT = p_("what is to be typed", "Your message")
ENTER_NAME = p_("what is to be typed", "Your name, as your friends will hear it")

NO_NAME = p_("a choice, when a name is asked for", "Give me any name")
RELAY_RUNNING = _("The relay is running on port {port}, and also needs port {second}. Control C stops it.")
RELAY_HOW = _("In each game, type set relay {address}")


class _Player(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def wins(self) -> int: ...

    @property
    def wins_this_evening(self) -> int: ...


class _Code(Protocol):
    @property
    def digits(self) -> str: ...

    @property
    def onlooker(self) -> bool: ...

    @property
    def name(self) -> str: ...


def news(wording: Wording, what: Happening, name: str = "", text: str = "") -> Message:
    count = int(text) if what is Happening.TURN_LIMIT and text.isdecimal() else TURN_MINUTES
    said = wording.say(NEWS[what], name=name, text=text, count=count, code=spaced(text[:CODE_DIGITS]))
    return Message(said, (_CUES.get(what, Cue.NOTICE),), event=what.name.lower().replace("_", "-"))


def code_lines(wording: Wording, codes: Iterable[_Code], *, digits: bool) -> list[str]:
    return [
        sentences(
            news(wording, code_news(code.onlooker, code.name), code.name, code.digits).text,
            wording.say(DIGITS, digits=joined(map(" ".join, _groups(code.digits)))) if digits else "",
        )
        # At a club, all the seats of a table have one code.
        for code in dict.fromkeys(codes)
        if code.digits
    ]


def who(people: Iterable[tuple[str, str]], you: str) -> str:
    """A later release may tell of a presence that this one does not know."""
    texts = (
        ((PRESENCE | OWN_PRESENCE if name == you else PRESENCE).get(state), name) for name, state in people
    )
    return sentences(*((text or PRESENCE[Presence.PLAYING])(name=name) for text, name in texts))


def standings(players: Sequence[_Player], *, asked: bool) -> list[Message]:
    """Unless they are asked for, this evening's are left out while they are the same as those of all time."""

    def ranked(wins: Iterable[tuple[str, int]]) -> str:
        return joined(f"{name} {count}" for name, count in sorted(wins, key=lambda each: -each[1]))

    texts = [STANDINGS(wins=ranked((each.name, each.wins) for each in players))]
    if asked or any(each.wins != each.wins_this_evening for each in players):
        texts.append(THIS_EVENING(wins=ranked((each.name, each.wins_this_evening) for each in players)))
    return [Message(text, event="standings") for text in texts]


def table_label(table: SavedTable) -> str:
    if not table.name:
        return UNNAMED_TABLE()
    return OWN_TABLE(name=table.name) if table.hosted else FRIENDS_TABLE(name=table.name, host=table.host)


def spaced(code: str) -> str:
    return " ".join(_groups(code))


def _groups(code: str) -> list[str]:
    return [code[start : start + 3] for start in range(0, len(code), 3)]
