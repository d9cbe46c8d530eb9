"""All that is said of playing with friends: codes, comings and goings, chat, commands and menus."""

from collections.abc import Iterable

from ce_audio.options.happenings import Happening, Presence

from .message import Cue, Message
from .phrase import UNSAID, Phrase, _, joined, n_, p_, sentences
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
        _("This table cannot be saved, so after quitting you could not come back to it."),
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
        _("The host has fixed the cards with a seed or a deal file, so this match does not count."),
        _("A fixed deal, not counted."),
    ),
    Happening.WRONG_CODE: Phrase(_("That code is wrong; ask the host for the new one."), _("Wrong code.")),
    Happening.NOBODY_THERE: Phrase(
        _("Nobody is waiting at that code; check it, and that you and the host use the same relay."),
        _("Nobody is at that code."),
    ),
    Happening.HOST_MUST_UPDATE: Phrase(_("The host has an older version of ce-audio, and needs to update.")),
    Happening.HOST_AWAY: Phrase(_("The host is away, and the table waits."), _("The host is away.")),
    Happening.HOST_BACK: Phrase(_("You are back at the table."), _("Back at the table.")),
    Happening.HOST_SLOW: Phrase(
        _("The host has not answered yet. Your move will be made when it arrives."), _("No answer yet.")
    ),
    Happening.HOST_BROKEN: Phrase(_("The host's game sent something that cannot be used, so you have left.")),
    Happening.MOVE_REFUSED: Phrase(_("The host's game did not take that move."), _("Move not taken.")),
    Happening.TABLE_CLOSED: Phrase(_("The host has closed the table.")),
    Happening.YOU_WERE_REMOVED: Phrase(_("The host has removed you from the table."), _("You were removed.")),
}
_CUES = {
    Happening.SAID: Cue.CHAT,
    Happening.WANTS_REMATCH: Cue.CHAT,
    **dict.fromkeys(
        (Happening.JOINED, Happening.WATCHING, Happening.BACK, Happening.SEATED, Happening.HOST_BACK),
        Cue.ARRIVAL,
    ),
    **dict.fromkeys(
        (Happening.AWAY, Happening.LEFT, Happening.REMOVED, Happening.HOST_AWAY, Happening.TABLE_CLOSED),
        Cue.DEPARTURE,
    ),
    **dict.fromkeys((Happening.TOO_MUCH_CHAT, Happening.MOVE_REFUSED), Cue.REFUSAL),
}
PRESENCE = {
    Presence.HOST: _("{name} is hosting."),
    Presence.PLAYING: _("{name} is here."),
    Presence.WATCHING: _("{name} is watching."),
    Presence.WAITING: _("{name} is watching until the next match."),
    Presence.AWAY: _("{name} is away."),
    Presence.STOOD_IN_FOR: _("{name} is away, and a computer is standing in."),
}
OWN_PRESENCE = {
    Presence.HOST: _("You are hosting, as {name}."),
    Presence.PLAYING: _("You are playing, as {name}."),
    Presence.WATCHING: _("You are watching, as {name}."),
    Presence.WAITING: _("You are watching until the next match, as {name}."),
}
COMPUTERS = n_("{names} is a computer player.", "{names} are computer players.")
AWAITED = n_("Waiting for {count} more player.", "Waiting for {count} more players.")

GETTING_CODE = Phrase(_("Getting a code."))
JOINING = Phrase(_("Joining."))
COMING_BACK = Phrase(
    _("Going back to your table with friends. To give it up, type leave."), _("Going back to your friends.")
)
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
    _("Type join and a code, or host, or leave to play alone. The arrows open a menu."),
    _("Join, host or leave."),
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
YOU_CLOSED = Phrase(_("You have closed the table."))
CONFIRM_LEAVE = Phrase(
    _("Leave this table for good? You would need a new code to come back. Yes or no."),
    _("Leave for good? Yes or no."),
)
CONFIRM_CLOSE = Phrase(_("Close this table for everyone? Yes or no."))
CONFIRM_REMOVE = Phrase(_("Remove {name} from the table? Yes or no."), _("Remove {name}? Yes or no."))
NO_FRIENDS = Phrase(
    _("You are not at a table with friends. Type host to start one, or join and a code."),
    _("No friends here."),
)
ALREADY_WITH_FRIENDS = Phrase(_("You are at a table with friends. Type leave first."), _("Type leave first."))
HOST_ONLY = Phrase(_("Only the host can do that."), _("Host only."))
ONLY_WATCHING = Phrase(_("You are watching this match, and have no cards."), _("You are watching."))
ALREADY_DEALT = Phrase(_("The cards are dealt. Type new for another match."), _("Already dealt."))
NOBODY_AWAY = Phrase(_("No player is away, so nobody needs a stand-in."), _("Nobody is away."))
NO_GUESTS = Phrase(_("No guest is at the table."), _("No guests."))
WHICH_GUEST = Phrase(_("Put one of these names after the command: {names}."), _("Who? {names}."))

HELP_TOPIC = p_("a help topic, as it is typed", "friends")
HELP_TITLE = p_("a help topic", "Playing with friends")
HELP_TALK = _(
    "Type say and then your words to chat, who to hear who is there, or leave to give up the table."
)
HELP_HOST = _("Code repeats the codes, invite makes another, and start deals without waiting for the rest.")
HELP_MENU = _("The arrows open a menu of all these.")
HELP = (
    _("Type host to get a code of nine digits, or host 3 for three codes, and read one to each friend."),
    _("A friend types join and then the code. The cards are dealt when everyone has come."),
    HELP_TALK,
    _("Type chat to read what has been said, and mute chat to stop hearing it."),
    _("The host also has invite, invite onlooker, stand in, remove and hints off."),
    _("After quitting or a crash, start the game again to go back to the same turn."),
)

ABOUT_HOST = _("{Command} starts a table with friends, and gives one code, or as many as you say.")
ABOUT_JOIN = _("{Command} takes you to a friend's table, with the code that you give.")
ABOUT_INVITE = _("{Command} gives a code for one more player.")
ABOUT_INVITE_ONLOOKER = _("{Command} gives a code for someone who only listens and chats.")
ABOUT_CODE = _("{Command} repeats the codes that are still to be used.")
ABOUT_START = _("{Command} deals for the friends who have come, without waiting for the rest.")
ABOUT_SAY = _("{Command} sends the words after it to everyone at the table.")
ABOUT_CHAT = _("{Command} reads what your friends have said.")
ABOUT_MUTE_CHAT = _("{Command} keeps chat silent until you ask for it.")
ABOUT_UNMUTE_CHAT = _("{Command} lets you hear chat as it comes.")
ABOUT_WHO = _("{Command} tells who is at the table, and who is away.")
ABOUT_STAND_IN = _("{Command} has a computer play for a friend who is away, until they are back.")
ABOUT_REMOVE = _("{Command} sends the guest whom you name from the table, for good.")
ABOUT_HINTS_OFF = _("{Command} turns hints and the coach off for everyone at your table.")
ABOUT_HINTS_ON = _("{Command} allows hints and the coach at your table.")
ABOUT_LEAVE = _("{Command} gives up a table with friends for good, whereas quit keeps your place.")
TAKES_GUESTS = _("Host takes the number of friends, from 1 to 9.")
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
PLAY_ALONE = p_("a menu item", "Play alone")
ENTER_CODE = p_("what is to be typed", "The code")
ENTER_CHAT = p_("what is to be typed", "Your message")
ENTER_NAME = p_("what is to be typed", "Your name, as your friends will hear it")

NO_NAME = p_("a choice, when a name is asked for", "Give me any name")
RELAY_RUNNING = _("The relay is running on port {port}. Control C stops it.")
RELAY_HOW = _("In each game, type set relay {address}")


def news(wording: Wording, what: Happening, name: str = "", text: str = "") -> Message:
    said = wording.say(NEWS[what], name=name, text=text, code=" ".join(_groups(text)))
    return Message(said, (_CUES.get(what, Cue.NOTICE),), event=what.name.lower().replace("_", "-"))


def digits(wording: Wording, code: str) -> str:
    return wording.say(DIGITS, digits=joined(" ".join(group) for group in _groups(code)))


def who(people: Iterable[tuple[str, Presence]], you: str) -> str:
    return sentences(
        *(
            (OWN_PRESENCE if name == you else {}).get(state, PRESENCE[state])(name=name)
            for name, state in people
        )
    )


def _groups(code: str) -> list[str]:
    return [code[:3], code[3:6], code[6:]]
