"""The help of the command line, and what `simulate` says."""

from .phrase import _, n_

GAME = _("Crazy Eights by ear. Run ce-audio alone to resume your match, or to deal a new one.")
MORE_HELP = _("Each of those takes --help too. In the game, type help.")
SUBCOMMANDS = {
    "host": _("Starts a table with friends, and gives a code for each."),
    "join": _("Joins a friend's table with a code."),
    "relay": _("Runs a relay of your own, through which friends meet."),
    "web": _("Plays in your browser."),
    "serve": _("Runs a club, whose tables are always there, for consoles and browsers."),
    "club": _("Lists, bans or backs up, for whoever runs a club."),
    "tutorial": _("Teaches the game in about five minutes."),
    "daily": _("Plays the day's deals, which are the same for everyone."),
    "stats": _("Tells your statistics."),
    "replay": _("Lists past matches, or retells one."),
    "doctor": _("Checks sound, speech and the microphone, and says how to mend them."),
    "simulate": _("Plays computer players against each other."),
    "hear": _("Prints the command spoken in each audio file."),
}
SETTING = _("{About}.")
SETTING_WITH_CHOICES = _("{About}. Takes {choices}.")
REPEATABLE = _("It can be given several times.")
NEW = _("Starts a new match.")
DATE = _("Another day's deals, as in 2027-01-31.")
NAMES = _("Names in seat order, with commas between.")
SEED = _("A number that makes the match repeatable.")
DEAL = _("A file that fixes the first deal.")
TABLE = _("The name of a table of yours to go back to, or of a new one.")
GUESTS = _("How many friends will play, 1 unless given.")
ONLOOKERS = _("How many more will only listen and chat.")
NO_HINTS = _("Turns hints and the coach off for everyone.")
CODE = _("The nine digits that the host reads out, or the name of a table of yours.")
PORT = _("The first of the two ports to listen on, 4000 unless given.")
ADDRESS = _("The address of this computer to listen on, all of them unless given.")
WEB_PORT = _("The port to try first, 8008 unless given.")
NO_OPEN = _("Prints the link, and does not open the browser.")
SHARE_PAGE = _("Lets phones on your home network in, with a code.")
SERVER = _("The address of a club to play at, or a link to one of its tables.")
CLUB_FILE = _("The club's file, club.sqlite3 beside the saved matches unless given.")
CLUB_PORT = _("The port to listen on, 8088 unless given.")
CLUB_ADDRESS = _("The address to listen on. Unless it is given, only this computer can connect.")
CLUB_URL = _("The address at which a proxy on this computer offers the club.")
CLUB_CLOSED = _("Lets in only those who have the club's invitation.")
CLUB_ACTION = _("One of list, ban, unban, backup, invitation and new-invitation.")
CLUB_SUBJECT = _("The player to ban or unban, or the file to back up to.")
VERSION = _("Tells the version.")
JSON = _("Prints the figures as JSON.")
DETAIL = _("Adds figures by rules, table size and level.")
MATCH = _("The number of the match to retell, or the word last.")
ALL = _("Lists every match, not just the latest ten.")
STEP = _("Goes through the match a move at a time, and answers questions at each point.")
FILES = _("WAV files, each of one spoken command.")
PLAYERS = _("From random, plain, easy, normal and hard, with commas between.")
MATCHES = _("How many matches, 1000 unless given.")
DEALS_SEED = _("A number that picks the deals, 1 unless given.")
JOBS = _("How many cores to use, all unless given.")

MATCHES_COUNTED = n_("{count:,} match", "{count:,} matches")
PLAYING = _("Playing {matches}.")
PROGRESS = _("Played {done:,} of {total:,}.")
SUMMARY = _("{matches}, seed {seed}. An even share is {share:.1%}.")
SHARE = _("Player {number}, {name}, won {share:.1%}. The 95% interval is {low:.1%} to {high:.1%}.")
STOPPED = _("Stopped after {matches}.")
WORKER_DIED = _("A worker process died, so there is no result. Run the command again.")
