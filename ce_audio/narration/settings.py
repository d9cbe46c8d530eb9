"""Names and explains the settings and their values."""

from typing import NamedTuple

from ce_audio.engine import REGIONAL_GAMES, CardGroup, EffectKind, Rank
from ce_audio.engine.effects import effects_in
from ce_audio.options.card_rules import pairs
from ce_audio.options.friends import UNREADABLE_RELAY
from ce_audio.options.house_rules import GAMES
from ce_audio.options.languages import LANGUAGES
from ce_audio.options.levels import LADDER
from ce_audio.options.problems import BadInput, Problem, nearest
from ce_audio.options.settings import SETTINGS, items, setting_named
from ce_audio.options.values import Kind, Value, keyword, plain

from .effects import effect_names
from .nouns import MINUS, group_name, one_of, points_counted, rank_name
from .phrase import Phrase, Text, _, joined, p_
from .rules import NAMES
from .wording import Wording, computer_name


class Described(NamedTuple):
    label: Text
    about: Text


DESCRIPTIONS = {
    "output": Described(p_("a setting", "output"), _("who speaks")),
    "voice": Described(p_("a setting", "voice"), _("the game's voice")),
    "rate": Described(p_("a setting", "rate"), _("words a minute")),
    "pitch": Described(p_("a setting", "pitch"), _("how high the voice is, where 50 is its own")),
    "gap": Described(p_("a setting", "gap"), _("added silence between messages, in milliseconds")),
    "volume": Described(p_("a setting", "volume"), _("the loudness of speech")),
    "cue-volume": Described(p_("a setting", "cue volume"), _("the loudness of cues")),
    "cues": Described(p_("a setting", "cues"), _("whether cues play")),
    "stereo": Described(
        p_("a setting", "stereo"), _("whether opponents' cues come from their seats; off is mono")
    ),
    "player": Described(p_("the setting for a sound library", "player"), _("the library that plays sound")),
    "keep-awake": Described(
        p_("a setting", "keep awake"),
        _("holding the sound device open, for headphones that clip the first word"),
    ),
    "pace": Described(p_("a setting", "pace"), _("verbosity, input and autoplay, all at once")),
    "autoplay": Described(
        p_("a setting", "autoplay"), _("which moves are made for you when you have no choice")
    ),
    "verbosity": Described(p_("a setting", "verbosity"), _("how much is said")),
    "counts": Described(
        p_("a setting", "counts"),
        _(
            "when the turn line gives the opponents' counts; low is from two cards down, and auto follows verbosity"
        ),
    ),
    "braille-display": Described(
        p_("a setting", "braille display"), _("keeping the newest line under a braille display's cursor")
    ),
    "width": Described(p_("a setting", "width"), _("cells on the braille display")),
    "input": Described(p_("a setting", "input"), _("whether commands end with Enter, or keys act at once")),
    "echo": Described(p_("a setting", "echo"), _("whether the game's voice says each typed letter")),
    "pause": Described(
        p_("a setting", "pause"), _("seconds before a lone suit letter acts; enter waits for Enter")
    ),
    "sort": Described(p_("a setting", "sort"), _("the order of the hand")),
    "coach": Described(p_("a setting", "coach"), _("remarks after a mistake")),
    "remind": Described(
        p_("a setting", "remind"),
        _("seconds before your turn is told again; auto is 30 with friends, and off alone"),
    ),
    "listen": Described(p_("a setting", "listen"), _("spoken commands, after a key or hands free")),
    "model": Described(p_("a setting", "model"), _("a folder that holds the speech model")),
    "language": Described(
        p_("a setting", "language"), _("the language that the game speaks and is typed in")
    ),
    "relay": Described(p_("a setting", "relay"), _("the server through which friends meet")),
    "server": Described(p_("a setting", "server"), _("a club that host and join use in place of the relay")),
    "name": Described(p_("a setting", "name"), _("your name, as other people hear it")),
    "humans": Described(p_("a setting", "humans"), _("the number of people sharing the keyboard")),
    "names": Described(p_("a setting", "names"), _("the names of the people, with commas between")),
    "opponents": Described(p_("a setting", "opponents"), _("the number of computer players")),
    "opponent-names": Described(
        p_("a setting", "opponent names"), _("the names of the computer players, with commas between")
    ),
    "level": Described(p_("a setting", "level"), _("how well the computers play")),
    "levels": Described(
        p_("a setting", "levels"), _("a level for each computer player, with commas between")
    ),
    "rules": Described(p_("a setting", "rules"), _("the preset of rules")),
    "draw": Described(p_("a setting", "draw"), _("the most cards drawn in a turn")),
    "free-draw": Described(p_("a setting", "free draw"), _("drawing while able to play")),
    "last-card": Described(p_("a setting", "last card"), _("having to call last card")),
    "powers": Described(
        p_("a setting", "powers"), _("queens skip, aces reverse and 2s make the next player draw")
    ),
    "reshuffle": Described(p_("a setting", "reshuffle"), _("refilling an empty stock from the discards")),
    "scoring": Described(p_("a setting", "scoring"), _("how a match is scored")),
    "target": Described(p_("a setting", "target"), _("the score that ends a match")),
    "pack": Described(
        p_("a setting", "pack"),
        _("the cards in a deck; 40 has no 8, 9 or 10, 36 starts at the 6, and 32 at the 7"),
    ),
    "decks": Described(
        p_("a setting", "decks"), _("the number of decks; auto adds a second for a large table")
    ),
    "jokers": Described(p_("a setting", "jokers"), _("the number of jokers in each deck")),
    "hand": Described(
        p_("a setting", "hand"),
        _("the cards dealt to each player; auto is seven for two players, otherwise five"),
    ),
    "stack": Described(p_("a setting", "stack"), _("which penalty cards pass a penalty on")),
    "play-after-penalty": Described(
        p_("a setting", "play after penalty"), _("still taking a turn after drawing a penalty")
    ),
    "keep-drawn": Described(p_("a setting", "keep drawn"), _("being allowed to keep a drawn card that fits")),
    "wild-on-wild": Described(p_("a setting", "wild on wild"), _("playing a wild on a wild")),
    "special-finish": Described(p_("a setting", "special finish"), _("going out with a special card")),
    "reverse-skips": Described(
        p_("a setting", "reverse skips"), _("whether a reverse between two players gives another turn")
    ),
    "follow": Described(
        p_("a setting", "follow"),
        _("adding cards to a play: of the same rank, or also in a run within a suit"),
    ),
    "forgot": Described(p_("a setting", "forgot"), _("the cards drawn for a forgotten call of last card")),
    "starter-acts": Described(p_("a setting", "starter acts"), _("whether the starter has its effect")),
    "finish-acts": Described(
        p_("a setting", "finish acts"), _("whether a penalty that ends the round is paid")
    ),
    "play-drawn": Described(
        p_("a setting", "play drawn"), _("whether a drawn card can be played in the same turn")
    ),
    "answer-skip": Described(p_("a setting", "answer skip"), _("answering a skip with a skip card")),
    "finish": Described(
        p_("a setting", "finish"),
        _("what going out on a card scores, as in jack=double; points with a minus sign are taken off"),
    ),
    "card": Described(
        p_("a setting", "card"),
        _(
            "what cards do, as in jack=wild; the effects are wild, skip, reverse, again, draw 2, cancel, shield,"
            " cover, demand, shed, all draw 1 and plain, and a card can have several"
        ),
    ),
    "value": Described(p_("a setting", "value"), _("what cards cost, as in jack=20")),
}
VALUES = {
    text.english: text
    for text in (
        p_("a setting's value", "on"),
        p_("a setting's value", "off"),
        p_("a setting's value", "default"),
        p_("a house rule that follows the preset", "preset"),
        p_("a setting's value", "auto"),
        p_("a value of output", "voice"),
        p_("a value of output", "reader"),
        p_("a value of output", "bridge"),
        p_("a value of output", "text"),
        p_("a value of pace", "relaxed"),
        p_("a value of pace", "quick"),
        p_("a value of pace", "fastest"),
        p_("a value of autoplay", "draw"),
        p_("a value of autoplay", "all"),
        p_("a value of verbosity", "swift"),
        p_("a value of verbosity", "terse"),
        p_("a value of verbosity or level", "normal"),
        p_("a value of verbosity", "full"),
        p_("a value of verbosity", "braille"),
        p_("a value of counts", "always"),
        p_("a value of counts", "low"),
        p_("a value of counts", "never"),
        p_("a value of input", "line"),
        p_("a value of input", "keys"),
        p_("a value of pause", "enter"),
        p_("a value of sort", "suit"),
        p_("a value of sort or follow", "rank"),
        p_("a value of follow", "run"),
        p_("a value of listen", "tap"),
        p_("a value of listen", "open"),
        p_("a value of level", "easy"),
        p_("a value of level", "hard"),
        p_("a value of level", "mixed"),
        p_("drawing until a card fits", "until"),
        p_("a value of scoring", "penalty"),
        p_("a value of scoring", "winner"),
        p_("a value of scoring", "single"),
        p_("a value of scoring", "knockout"),
        p_("a value of scoring", "places"),
        p_("a value of answer skip", "pass"),
        p_("a value of answer skip", "add"),
        p_("a value of finish", "double"),
        p_("a value of stack", "same"),
        p_("a value of stack", "any"),
    )
} | NAMES
_SWITCHED = {
    "on": p_("typed, for a setting that is on", "on"),
    "off": p_("typed, for a setting that is off", "off"),
}
PAIR = p_("some cards, and their effect or cost", "{cards}: {meaning}")
RANGE = p_("the numbers that a setting takes", "{low} to {high}")
_DECIMAL = p_("a number with a fraction", "{whole}.{fraction}")
TEXT = p_("what a setting takes", "text")

SETTING = Phrase(p_("a setting and its value", "{Name} {value}."))
ABOUT = Phrase(_("{Name} is {value}: {about}. It takes {choices}."), _("{Name} {value}. Takes {choices}."))
HELP = _("Set {name}: {about}. It takes {choices}.")
OTHER_RULES = _("It also takes {games}, a name that you saved rules under, or a rule file.")
NEXT_MATCH = Phrase(_("That holds from the next match. Type new to start one."), _("From the next match."))
LASTS = Phrase(_("That change is saved, and lasts after the tutorial."), _("Saved for good."))
HOUSE_RULES_DROPPED = Phrase(_("Your house rules now follow the preset."), _("House rules cleared."))
OWN_VOICE_ONLY = Phrase(_("That is for the game's own voice, which is not in use."), _("Game's voice only."))
NO_PITCH = Phrase(_("The speech engine here cannot change its pitch."), _("No pitch here."))
WAY_BACK = Phrase(_("For the game's voice, type V and Enter."), _("V brings the voice back."))
SWIFT_LESSON = Phrase(_("For a short lesson on the cues, type sounds lesson."))
SLASH_FIRST = Phrase(_("Letters now act at once. Slash opens a typed command."))
QUICKER_PACE = Phrase(_("You often cut the speech short. For a quicker game, choose Pace in the menu."))
THIS_RUN_ONLY = _("Changes hold for this run only.")
SPEECH_OFF = Phrase(_("Speech off. Type V and Enter to bring it back."), _("Speech off. V brings it back."))
SPEECH_ON = Phrase(_("Speech on."))
VOICE_BACK = Phrase(_("The game's voice is on, at rate {rate}."), _("Voice on."))
RATE_LIMIT = Phrase(_("Rate {rate}, which is the limit."), _("Rate {rate}, limit."))
VOICES = Phrase(_("The voice is {voice}. Type set voice and a number."), _("Voice {voice}."))
NO_VOICES = Phrase(_("No voice could be listed. Type doctor to find out why."))
NO_SUCH_VOICE = Phrase(_("No single voice matches {given}. Type set voice to hear them."))
RULES_SAVED = Phrase(
    _("Saved as {name}. To play by them, type set rules {name}. The file to send to friends is {file}."),
    _("Saved as {name}."),
)
CONFIRM_REPLACE = Phrase(
    _("Other rules are saved as {name}. Replace them? Yes or no."), _("Replace {name}? Yes or no.")
)

UNREADABLE = p_("the value of a setting", "unreadable")


def label(name: str) -> str:
    return DESCRIPTIONS[name].label()


def value_name(name: str, value: Value) -> str:
    kind = SETTINGS[name]
    word = kind.show(value)
    if name in ("card", "value", "finish") and value:
        return joined((_pair(name, *pair) for pair in pairs(word)), "; ")
    if name == "language" and word in LANGUAGES:
        return LANGUAGES[word].own_name
    if name == "relay" and value == UNREADABLE_RELAY:
        return UNREADABLE()
    if name == "levels" and value:
        return joined(map(heard_word, items(word)))
    if isinstance(value, float) and not value.is_integer():
        return _with_fraction(value)
    own_text = kind.text and word not in kind.words and name != "rules"
    return word if own_text else heard_word(word)


def _with_fraction(number: float) -> str:
    whole, fraction = f"{number:g}".split(".")
    return _DECIMAL(whole=whole, fraction=fraction)


def heard_word(word: str) -> str:
    return VALUES[word]() if word in VALUES else computer_name(word.title()) if word in LADDER else word


def setting_heard_as(given: str) -> str:
    """The setting of this English name, or else of this name as it is heard. Raises `BadInput`."""
    heard = {keyword(plain(label(name))): name for name in SETTINGS}
    try:
        return setting_named(given if keyword(given) in SETTINGS else heard.get(keyword(plain(given)), given))
    except BadInput as error:
        near = heard.get(nearest(keyword(plain(given)), heard) or "") or error.facts["nearest"]
        raise BadInput(error.problem, given=given, nearest=near and label(str(near))) from None


def read_value(name: str, given: str) -> Value:
    """From its English word, or from the word as it is heard. Raises `BadInput`."""
    kind = SETTINGS[name]
    known = (*kind.synonyms, *kind.words, *(SETTINGS["level"].words if name == "levels" else ()))
    english = {keyword(plain(heard_word(word))): word for word in known} | {word: word for word in known}
    for word in _SWITCHED.keys() & kind.words.keys():
        english = {keyword(plain(spelling)): word for spelling in _SWITCHED[word]().split(",")} | english
    listed = name == "levels" and keyword(plain(given)) not in english
    parts = given.replace(",", " ").split() if listed else [given]
    try:
        return kind.read(name, " ".join(english.get(keyword(plain(part)), part) for part in parts))
    except BadInput as error:
        raise BadInput(error.problem, **_as_heard(error)) from None


def _as_heard(error: BadInput) -> dict[str, object]:
    """Its facts, in the player's words. Those of a flag or a file stay English, as they must be written."""
    facts = dict(error.facts)
    for key in {"name", "cards"} & {*facts}:
        named = str(facts[key])
        facts[key] = label(named) if named in SETTINGS else group_name(CardGroup.parse(named))
    if error.problem is Problem.PAIR_NEEDED:
        meaning = str(facts["example"]).partition("=")[2]
        told = effect_names(effects_in(meaning)) if meaning == EffectKind.WILD else heard_word(meaning)
        facts["example"] = f"{rank_name(Rank.JACK)}={told}"
    heard: dict[str, str] = {}
    if isinstance(kind := facts.get("choices"), Kind):
        heard = {heard_word(word): word for word in kind.words}
        facts["choices"] = kind._replace(words=heard)
    elif error.problem is Problem.UNKNOWN_RULES:
        heard = {heard_word(game): game for game in GAMES}
        facts["known"] = joined(heard)
    if isinstance(effects := facts.get("effects"), tuple):
        facts["effects"] = [effect_names([effect]) for effect in effects]
    if near := nearest(str(facts.get("given", "")).casefold(), heard) or facts.get("nearest"):
        facts["nearest"] = _suggestion(error.problem, str(near))
    return facts


def _suggestion(problem: object, english: str) -> str:
    if problem is Problem.UNKNOWN_CARDS:
        return group_name(CardGroup.parse(english))
    return effect_names(effects_in(english)) if problem is Problem.UNKNOWN_EFFECT else heard_word(english)


def _pair(name: str, group: str, meaning: str) -> str:
    return PAIR(cards=group_name(CardGroup.parse(group)), meaning=meaning_name(name, meaning))


def meaning_name(name: str, meaning: str) -> str:
    """What the house rule `card`, `value` or `finish` gives some cards."""
    if name == "card":
        return effect_names(effects_in(meaning))
    if meaning in VALUES:
        return VALUES[meaning]()
    points = points_counted(abs(int(meaning)))
    return MINUS(amount=points) if int(meaning) < 0 else points


def choices(kind: Kind, *, heard: bool = False) -> str:
    """What may be typed. Flags and files take English, and the game also takes the words as they are heard."""
    ends = [int(end) if end == int(end) else _with_fraction(end) for end in kind.bounds or ()]
    parts = [RANGE(low=ends[0], high=ends[1])] if ends else []
    if kind.text and len(kind.words) < 2:
        parts.append(TEXT())
    return one_of([*parts, *(map(heard_word, kind.words) if heard else kind.words)])


def state(wording: Wording, name: str, value: Value, phrase: Phrase = SETTING) -> str:
    fields = {"about": DESCRIPTIONS[name].about(), "choices": choices(SETTINGS[name], heard=True)}
    return wording.say(phrase, name=label(name), value=value_name(name, value), **fields)


def help_for(name: str) -> list[str]:
    line = HELP(
        name=label(name),
        about=DESCRIPTIONS[name].about(),
        choices=choices(SETTINGS[name], heard=True),
    )
    return [line, OTHER_RULES(games=joined(map(heard_word, REGIONAL_GAMES)))] if name == "rules" else [line]
