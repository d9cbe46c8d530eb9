"""Help that fits the moment, the rules and the way of typing."""

from ce_audio.commands.table import BY_KEY, BY_WORD, HELP_TOPICS, TABLE, Entry
from ce_audio.engine import Card, Draw, Phase, Rules, Scoring, View
from ce_audio.options.settings import SETTINGS, Settings

from .wording import Phrase, Wording, capital, listed

PLAY = Phrase(
    "To play, type a rank and a suit letter, such as 7 H, then Enter. Or find a card with the arrows and press Enter.",
    "Type a card, such as 7 H, or use the arrows and Enter.",
)
DRAW = Phrase("D draws when nothing fits.", "D draws.")
FREE_DRAW = Phrase("D draws, even when a card fits.", "D draws, at any time.")
PENALTY = Phrase("Only a 2 answers the penalty. D takes it.", "Play a 2, or D.")
LAST = Phrase("With two cards left, type last before your play, or after the card.", "L calls last card.")
ASK = Phrase(
    "H reads your hand, P what you can play, T the top card, S the scores. R repeats, I gives a hint, X quits.",
    "H hand, P playable, T top, S scores, R repeat, I hint, X quit.",
)
LINE_INPUT = Phrase("Press Enter after each. Any key stops speech.", "")
KEYS_INPUT = Phrase("Letters act at once. Slash opens a typed command.", "Slash types a command.")
SUIT = Phrase("Press S for spades, H for hearts, D for diamonds or C for clubs.", "S, H, D or C.")
SUIT_PAUSE = Phrase(
    "A lone letter acts after {pause:g} seconds. To make it wait for Enter, type set pause enter.",
    "Set pause enter makes it wait for Enter.",
)
SUIT_ENTER = Phrase("Then press Enter. To have the letter act by itself, type set pause 0.4.", "Then Enter.")
SUIT_LOOK = Phrase("The arrows read your hand.")
SUIT_BACK = Phrase("Escape, or the word back, keeps the wild.", "Escape keeps the wild.")
NEXT = Phrase("Enter or N deals the next round. S reads the scores, R repeats, X quits.", "Enter deals.")
OVER = Phrase(
    "N starts a new match. S reads the scores, stats your statistics, and X quits.", "N new, X quit."
)
MORE = Phrase("For more, {slash}type rules, or help and one of: {topics}.", "Topics: {topics}.")

_KEY_NAMES = {"+": "plus", "-": "minus", "?": "question mark", ",": "comma", ".": "full stop"}
_TOPICS = {
    "cards": (
        "Type a card as 7 H, H 7, or 7 of hearts. The spaces are optional. T or 10 is a ten.",
        "A rank alone, such as K, plays your one playable card of that rank.",
        "8 S H plays the wild 8 of spades and names hearts. The word wild plays your wild.",
    ),
    "keys": (
        "On an empty line, the arrows, Home and End move through your hand, and Tab finds the playable cards.",
        "Enter plays the card you moved to, or repeats the turn line. Space draws when nothing fits.",
        "While the game's voice tells the moves, Space or Enter skips to your turn.",
        "Comma and full stop read older and newer messages. Escape stops speech and clears the line.",
        "With text typed, Tab completes it. Type set input keys to make letters act without Enter.",
    ),
    "settings": (
        "Type set to hear every setting, set rate to hear about one, or set rate 300 to change it.",
        f"The settings are {listed(SETTINGS)}.",
    ),
    "suits": (
        "After a wild, S, H, D or C names the suit, with no Enter. You can also type the suit's name.",
        "Type set pause enter to make the letter wait for Enter, or set pause and a number of seconds.",
    ),
    "speaking": (
        "Type set listen tap, then press Control T or the backquote key, and speak after the cue.",
        "Type set listen open to play hands free, whenever the game is silent.",
        "Say a card, such as seven of hearts, or a command, such as draw, or what's my hand.",
    ),
}


def now(wording: Wording, view: View, wild: Card | None, settings: Settings) -> list[str]:
    """What can be done at this point. `wild` is a wild that awaits its suit."""
    keys = settings.input == "keys"
    if wild or view.phase is Phase.NAME_SUIT:
        pause = [] if keys else [SUIT_ENTER if settings.pause is None else SUIT_PAUSE]
        lines = [[SUIT, *pause], [SUIT_LOOK, *[SUIT_BACK] * bool(wild), *[LAST] * view.call_needed]]
    elif view.phase is Phase.PLAY:
        # With several people, whether a draw is open would tell the others what fits.
        free = view.rules.free_draw and (wording.you is None or Draw() in view.legal_actions)
        draw = PENALTY if view.penalty else FREE_DRAW if free else DRAW
        lines = [
            [PLAY],
            [draw, *[LAST] * view.rules.last_card],
            [ASK, KEYS_INPUT if keys else LINE_INPUT],
            [MORE],
        ]
    else:
        lines = [[NEXT if view.phase is Phase.ROUND_OVER else OVER], [MORE]]
    fields = {"pause": settings.pause, "topics": ", ".join(HELP_TOPICS), "slash": "press slash and " * keys}
    return [" ".join(wording.say(phrase, None, **fields) for phrase in line).strip() for line in lines]


def topic(name: str, rules: Rules) -> list[str] | None:
    if name == "commands":
        return [_describe(entry) for entry in TABLE if entry.name != "last" or rules.last_card]
    if name == "tips":
        return _tips(rules)
    if name in _TOPICS:
        return list(_TOPICS[name])
    if entry := BY_WORD.get(name) or BY_KEY.get(name):
        return [_describe(entry)]
    if name in SETTINGS:
        return [f"Set {name}: {SETTINGS[name].about}. It takes {SETTINGS[name].kind.choices()}."]
    return None


def _describe(entry: Entry) -> str:
    key = f", or {_KEY_NAMES.get(entry.key, entry.key.upper())}," if entry.key else ""
    return f"{capital(entry.name)}{key} {entry.does}."


def _tips(rules: Rules) -> list[str]:
    points = rules.scoring is not Scoring.COUNTDOWN
    return [
        "Keep a wild until nothing else fits.",
        *["Play your costly cards first."] * points,
        "Name the suit you hold most of.",
        *["A wild left in your hand costs 50, so you may let it go when an opponent has one card."] * points,
        "Type gone to hear which suits an opponent lacks. Steer to those, but do not keep a costly card for it.",
        *["Keep a 2 to answer a 2."] * rules.powers,
    ]
