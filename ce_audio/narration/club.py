"""What is said at a club: its lobby and its door, and the commands of whoever runs it."""

from ce_audio.options.happenings import Happening

from . import friends
from .phrase import UNSAID, Phrase, Text, _, n_, p_

LOBBY = p_("a menu item", "Lobby")
HALL = _("You are at the club, and at no table.")
HOW_TO_LOBBY = _("Type lobby to find one.")
TRY_AGAIN = _("Type lobby to try again.")
FIND_SEAT = p_("a menu item", "Find a seat")
LOOK_AGAIN = p_("a menu item", "Look again")
YOUR_TURN = p_("a table in the lobby", "Your turn at {table}")
YOUR_TABLE = p_("a table in the lobby", "Your table {table}")
OPEN_TABLE = p_("a table in the lobby", "Open table {table}")
FREE_SEATS = n_("{count} free seat", "{count} free seats")
IN_PLAY = p_("a table in the lobby", "in play")
MINUTES_A_TURN = n_("{count} minute a turn", "{count} minutes a turn")
OPEN_TO_ALL = p_("a menu item", "Open to all")
TURN_LIMIT = p_("a menu item", "Turn limit")
OPEN_OR_PRIVATE = p_("a menu item", "Open the table, or make it private")
RESULTS = p_("a menu item", "Today's results")
NO_RESULTS = _("Nobody has finished today's deal here yet.")
AHEAD = _("{name}: {points} better than hard.")
BEHIND = _("{name}: {points} worse than hard.")
LEVEL = _("{name}: the same as hard.")
YOURSELF = p_("a menu item", "You are {name}")
CARRY = p_("a menu item", "Play on another device")
CARRY_CODE = _("On the other device, say that you have played here, and give {code} within ten minutes.")
PLAYED_BEFORE = p_("a choice, when a name is asked for", "Already a player here, on another device")
ENTER_NAME = p_("what is to be typed", "Your name at this club")
ENTER_CARRY = p_("what is to be typed", "The code from Play on another device, in your lobby there")
FORGET = p_("a menu item", "Delete all that the club holds of me")
CONFIRM_FORGET = _("Delete your name, your matches and your places at this club, for good? Yes or no.")
FORGOTTEN = _("The club has forgotten you.")
LINK = _("Its link is {link}")
BLOCK = p_("a menu item", "Block a player")
UNBLOCK = p_("a menu item", "Unblock {name}")
BLOCKED = _("{name} is blocked. You can undo that in the lobby, under your name.")
UNBLOCKED = _("{name} is not blocked any more.")
MUTE = p_("a menu item", "Mute a guest, or unmute one")
ENTER_PLAYER = p_("what is to be typed", "The player's name")
ONE_AT_A_KEYBOARD = Phrase(_("At a club each person needs a device of their own, so humans must be 1."))
ABOUT_LOBBY = _("{Command} lists the club's tables, and keeps your place at this one.")
ABOUT_BLOCK = _("{Command} keeps the player whom you name out of your hearing, and away from your tables.")
ABOUT_MUTE = _("{Command} stops the chat of the guest whom you name, or allows it again.")

BANNED = _("You have been banned from this club.")
CLOSED = _("This club is only for those who have its invitation.")
ENTER_INVITATION = p_("a field", "The club's invitation")
WRONG_INVITATION = _("That is not the club's invitation.")

RUNNING = _("The club is at {link}")
INVITATION = _("Its invitation is {code}.")
PLAYERS = n_("{count} player:", "{count} players:")
TABLES = n_("{count} table:", "{count} tables:")
PLAYER = _("{name}, last here on {date}.")
BANNED_PLAYER = _("{name} is banned.")
UNBANNED_PLAYER = _("{name} may come again.")
TABLE = _("{table}: {names}.")
BACKED_UP = _("The club is copied to {path}.")

_AWAY = _("The club cannot be reached. Nothing is lost, and the game keeps trying.")
_NEWS = friends.NEWS


def _all(phrase: Phrase, text: Text) -> dict[Text, Text]:
    return dict.fromkeys(filter(None, (phrase.normal, phrase.terse)), text)


REWORDING: dict[Text, Text] = {
    **_all(_NEWS[Happening.HOST_AWAY], _AWAY),
    **_all(_NEWS[Happening.HELD_FULL], _("The table is held, because the club's disk is full or failing.")),
    **{
        _NEWS[why].normal: _("The table is held, because the club cannot save it.")
        for why in (Happening.HELD, Happening.HELD_READ_ONLY, Happening.HELD_LOCKED)
    },
    _NEWS[Happening.HOST_SLOW].normal: _("The club has not answered yet."),
    _NEWS[Happening.YOU_MUST_UPDATE].normal: _NEWS[Happening.CLUB_DIFFERS].normal,
    _NEWS[Happening.HOST_MUST_UPDATE].normal: _NEWS[Happening.CLUB_DIFFERS].normal,
    friends.WAITING_FOR_HOST.normal: _("Waiting for the club."),
    friends.NOT_SENT.normal: friends.NOT_SENT.terse or UNSAID,
}
"""At a club no player's computer runs the table."""
LOBBY_REWORDING: dict[Text, Text] = {
    friends.HOW_TO_JOIN.normal: UNSAID,
    friends.TABLE_IS_KEPT.normal: _("This table is called {name}, and stays in your lobby."),
    friends.PLACE_KEPT.normal: friends.PLACE_KEPT.terse or UNSAID,
    friends.HELP[0]: _(
        "Type host for a table of your own. Its code lets friends in while it has free seats."
    ),
}
