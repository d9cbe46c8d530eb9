"""The labels of the page, and what `ce-audio web` says."""

from . import menus
from .phrase import _, p_

OPEN = _("Open {link}")
HOW_TO_STOP = _("The game runs for as long as this window is open. Control C stops it.")

SHOW_HAND = p_("a button", "Show the hand of {name}")
TAKE_BACK = p_("a button", "Take it back")
REPEAT = p_("a button", "Repeat")
ROUND = p_("a heading", "Round {number}")
PLAYER = p_("a player at the table", "{name}: {cards}, score {score}.")
STOCK = _("Stock: {cards}.")
TOP = _("Top card: {card}.")
SUIT_IN_FORCE = _("Suit in force: {suit}.")

MATCHES_WON = p_("a heading in the statistics", "Matches won")
ROUNDS_WON = p_("a heading in the statistics", "Rounds won")
STREAK = p_("a heading in the statistics", "Win streak")
BEST_STREAK = p_("a heading in the statistics", "Best streak")
SHARE = p_("so many won, of so many played", "{won} of {played}")

WRONG_CODE = _("That is not the code. Check it on the computer.")
TOO_MANY_GUESSES = _("Too many wrong codes. Wait a minute, and try again.")
TOO_MANY_DEVICES = _("No more devices can be let in. Forget one on the computer first.")

LABELS = {
    "game": p_("the name of the game", "Crazy Eights"),
    "hand": menus.HAND,
    "actions": p_("a heading", "Actions"),
    "table": p_("a heading", "The table"),
    "scores": menus.SCORES,
    "log": p_("a heading", "What has happened"),
    "command": p_("a field", "Command"),
    "send": p_("a button", "Send"),
    "drawer": p_("a button", "Commands and log"),
    "sounds": p_("a button that is on or off", "Sounds"),
    "back": p_("a button", "Back"),
    "more": p_("a button beside a setting", "More"),
    "type": menus.TYPE_VALUE,
    "ok": p_("a button", "OK"),
    "again": p_("a button", "Back to the game"),
    "qr": _("A QR code, for the phone's camera"),
    "offline": _("The game cannot be reached. Nothing is lost, and the page keeps trying."),
    "online": _("Connected again."),
    "elsewhere": _("The game is open in too many other tabs."),
    "locked": _("To play here, open the link that ce-audio web printed."),
    "code": p_("a field", "The code that the computer shows"),
    "welcome": _("Is a screen reader reading this?"),
    "welcome-reader": _("Yes, my screen reader will speak"),
    "welcome-voice": _("No, speak the game aloud"),
    "welcome-none": _("No, play without speech"),
    "device": p_("a heading in the settings", "On this device"),
    "speech": p_("a setting of the page", "Speech"),
    "speech-reader": p_("who speaks", "Screen reader"),
    "speech-voice": p_("who speaks", "The browser's voice"),
    "speech-none": p_("who speaks", "None"),
    "colours": p_("a setting of the page", "Colours"),
    "colours-auto": p_("the colours of the page", "As the device"),
    "colours-light": p_("the colours of the page", "Light"),
    "colours-dark": p_("the colours of the page", "Dark"),
    "large": p_("a setting of the page", "Large print"),
    "four": p_("a setting of the page", "A colour for each suit"),
    "paced": p_("a setting of the page", "Show moves one at a time"),
    "letters": p_("a setting of the page", "Letter keys act at once"),
}
"""By the names that the page's code knows them by."""
