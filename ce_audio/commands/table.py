"""Every command that is not a card or a suit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    name: str
    does: str
    key: str = ""
    aliases: tuple[str, ...] = ()
    spoken: tuple[str, ...] = ()
    """Ways to say it besides its name."""
    arguments: tuple[str, ...] | None = None
    """None if it takes none; otherwise the fixed words that may follow, for completion and speech."""


_SUITS = ("clubs", "diamonds", "hearts", "spades")
HELP_TOPICS = ("cards", "commands", "keys", "settings", "suits", "tips", "speaking")

TABLE = (
    Entry("draw", "draws, or passes when nothing is left to draw", "d", ("pass",), ("pass", "draw a card")),
    Entry("last", "calls last card", "l", ("last card",), ("last card",)),
    Entry(
        "hand",
        "reads your hand, or one suit of it",
        "h",
        spoken=("my hand", "what's my hand", "read my hand"),
        arguments=_SUITS,
    ),
    Entry("playable", "reads the cards you can play", "p", spoken=("what can I play",)),
    Entry("top", "tells the top card and whose turn it is", "t", spoken=("top card", "what's on top")),
    Entry("counts", "tells how many cards each player holds", "c", ("count",), ("card counts",)),
    Entry("scores", "tells the scores", "s", ("score",), ("score", "what's the score")),
    Entry("repeat", "retells everything since your last move", "r", spoken=("say that again",)),
    Entry("log", "retells the last 10 messages, or as many as you say", arguments=()),
    Entry(
        "gone",
        "tells the cards played, and the suits each player could not match",
        "g",
        spoken=("what's gone",),
        arguments=_SUITS,
    ),
    Entry("hint", "suggests a move, and says why", "i", spoken=("give me a hint",)),
    Entry("new", "starts a new match", "n", ("new match", "new game"), ("new match", "new game")),
    Entry("next", "deals the next round", aliases=("next round",), spoken=("next round",)),
    Entry("back", "takes back a wild that has no suit yet", aliases=("undo",), spoken=("take it back",)),
    Entry(
        "mute", "turns cues off or on; mute speech does the voice", "m", ("unmute",), arguments=("speech",)
    ),
    Entry("voice", "brings back the game's own voice, whatever the settings", "v"),
    Entry("faster", "speeds up the voice", "+"),
    Entry("slower", "slows down the voice", "-"),
    Entry("help", "tells what you can do now, or explains a topic", "?", arguments=HELP_TOPICS),
    Entry("rules", "reads the rules in force", spoken=("what are the rules",)),
    Entry("sort", "orders your hand by suit or by rank", arguments=("suit", "rank")),
    Entry("set", "reads or changes a setting", aliases=("settings",), arguments=()),
    Entry(
        "stats",
        "tells your statistics",
        aliases=("statistics",),
        spoken=("statistics",),
        arguments=("detail",),
    ),
    Entry("reset", "clears your statistics, after asking"),
    Entry("sounds", "plays each cue with its meaning"),
    Entry("listen", "opens the microphone for one command, as Control T does"),
    Entry("older", "reads the message before", ","),
    Entry("newer", "reads the message after", "."),
    Entry("yes", "answers a question with yes", "y"),
    Entry("no", "answers a question with no"),
    Entry("quit", "saves and leaves", "x", ("exit",), ("exit",)),
)

BY_NAME = {entry.name: entry for entry in TABLE}
BY_KEY = {entry.key: entry for entry in TABLE if entry.key}
BY_WORD = {word: entry for entry in TABLE for word in (entry.name, *entry.aliases)}
