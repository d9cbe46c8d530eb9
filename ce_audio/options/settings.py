"""The settings: their values, defaults and limits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ce_audio.engine import MAX_SEATS, PRESETS, REGIONAL_GAMES, Rules

from .club import read_club_link
from .friends import read_relay
from .house_rules import HOUSE_RULES, REGIONAL_NAMES, laid_over
from .languages import LANGUAGE
from .levels import LEVEL
from .names import read_name, read_names
from .pace import HURRIED_MATCHES, PACES, pace_of, spelled_out
from .problems import BadInput, Problem, nearest
from .rule_file import locate_rules, rules_named
from .values import SWITCH, Kind, Value, free_text, keyword, one_of

SLOWEST, FASTEST = 80, 900
JSON = "json"
"""An output that only a flag can ask for, since a saved one would leave a player with nothing to hear."""


@dataclass(frozen=True)
class Settings:
    output: str = "voice"
    voice: str = ""
    rate: int = 200
    pitch: int = 50
    gap: int = 0
    volume: int = 100
    cue_volume: int = 80
    cues: bool = True
    stereo: bool = True
    player: str = "pygame"
    keep_awake: bool = False
    verbosity: str = "normal"
    autoplay: str = "off"
    counts: str = "auto"
    braille_display: bool = False
    width: int = 40
    input: str = "line"
    echo: bool = True
    pause: float | None = 0.4
    sort: str = "suit"
    coach: bool = False
    remind: int | str = "auto"
    listen: str = "off"
    model: str = ""
    relay: str = ""
    server: str = ""
    language: str = "en"
    hurried_matches: int = 0
    name: str = ""
    humans: int = 1
    names: str = ""
    opponents: int = 3
    opponent_names: str = ""
    level: str = "normal"
    levels: str = ""
    rules: str = "classic"
    # A house rule of None follows the preset.
    draw: int | str | None = None
    free_draw: bool | None = None
    last_card: bool | None = None
    powers: bool | None = None
    reshuffle: bool | None = None
    scoring: str | None = None
    target: int | None = None
    pack: int | None = None
    decks: int | str | None = None
    jokers: int | None = None
    hand: int | str | None = None
    stack: str | None = None
    play_after_penalty: bool | None = None
    keep_drawn: bool | None = None
    wild_on_wild: bool | None = None
    special_finish: bool | None = None
    reverse_skips: bool | None = None
    follow: str | None = None
    forgot: int | None = None
    starter_acts: bool | None = None
    finish_acts: bool | None = None
    play_drawn: bool | None = None
    answer_skip: str | None = None
    card: str | None = None
    value: str | None = None
    finish: str | None = None

    @property
    def model_folder(self) -> Path | None:
        return Path(self.model).expanduser() if self.model else None

    @property
    def pace(self) -> str:
        return pace_of(self.verbosity, self.autoplay)

    def get(self, name: str) -> Value:
        value: Value = getattr(self, name.replace("-", "_"))
        return value

    def changed(self, changes: Mapping[str, Value]) -> "Settings":
        fields: dict[str, Any] = {
            name.replace("-", "_"): value for name, value in spelled_out(changes).items()
        }
        return replace(self, **fields)

    def rules_in_force(self, base: Rules | None = None) -> Rules:
        """The house rules laid over the rules named, or over `base`."""
        return laid_over(base or rules_named(self.rules), {name: self.get(name) for name in HOUSE_RULES})


def items(listed: str) -> list[str]:
    """The parts of a setting that lists something for each seat."""
    return listed.split(", ") if listed else []


def _levels(given: str) -> str:
    return ", ".join(str(LEVEL.read("levels", word)) for word in given.replace(",", " ").split())


_NAMES = free_text(lambda given: ", ".join(read_names(given)))
SOUND_SETTINGS = {
    "output": one_of("voice", "reader", "bridge", "text"),
    "voice": free_text(),
    "rate": Kind(bounds=(SLOWEST, FASTEST)),
    "pitch": Kind(bounds=(0, 100)),
    "gap": Kind(bounds=(0, 2000)),
    # Never 0: a saved setting must not silence the game.
    "volume": Kind(bounds=(20, 100)),
    "cue-volume": Kind(bounds=(0, 100)),
    "cues": SWITCH,
    "stereo": SWITCH,
    "player": one_of("pygame", "simpleaudio"),
    "keep-awake": SWITCH,
}
PLAY_SETTINGS = {
    "pace": one_of(*PACES),
    "verbosity": one_of("swift", "terse", "normal", "full", "braille"),
    "autoplay": one_of("off", "draw", "all", on="all"),
    "counts": one_of("auto", "always", "low", "never"),
    "braille-display": SWITCH,
    "width": Kind(bounds=(20, 200)),
    "input": one_of("line", "keys"),
    "echo": SWITCH,
    "pause": Kind({"enter": None}, {"wait": None, "wait-for-enter": None, "off": None}, bounds=(0.1, 5.0)),
    "sort": one_of("suit", "rank"),
    "coach": SWITCH,
    "remind": Kind({"off": "off", "auto": "auto"}, {"0": "off", "never": "off"}, bounds=(1, 3600)),
    "listen": one_of("off", "tap", "open"),
    "model": free_text(),
    # Nothing at all is more likely a slip than a wish for the public relay.
    "relay": Kind({"default": ""}, text=read_relay),
    "server": Kind({"default": ""}, {"off": "", "none": ""}, text=lambda given: str(read_club_link(given))),
}
PLAYER_SETTINGS = {
    "name": free_text(read_name),
    "humans": Kind(bounds=(1, MAX_SEATS)),
    "names": _NAMES,
    "opponents": Kind(bounds=(0, MAX_SEATS - 1)),
    "opponent-names": _NAMES,
    "level": LEVEL,
    "levels": free_text(_levels),
}
_RULES = Kind(
    {name: name for name in PRESETS},
    {**{name: name for name in REGIONAL_GAMES}, **REGIONAL_NAMES},
    text=locate_rules,
)
RULE_SETTINGS = {"rules": _RULES, **HOUSE_RULES}
TABLE_SETTINGS = PLAYER_SETTINGS | RULE_SETTINGS
SETTINGS = SOUND_SETTINGS | PLAY_SETTINGS | {"language": LANGUAGE} | TABLE_SETTINGS
NOTES = {"hurried-matches": Kind(bounds=(0, HURRIED_MATCHES))}
"""What the game keeps in the settings file for itself."""
OTHER_NAMES = {
    "speed": "rate",
    "speech-rate": "rate",
    "speech-speed": "rate",
    "speech-volume": "volume",
    "loudness": "volume",
    "voices": "voice",
    "sound-effects": "cues",
    "screen-reader": "output",
    "braille": "braille-display",
    "braille-width": "width",
    "key-echo": "echo",
    "suit-pause": "pause",
    "suit-key-pause": "pause",
    "order": "sort",
    "reminder": "remind",
    "hand-order": "sort",
    "microphone": "listen",
    "people": "humans",
    "computers": "opponents",
    "bots": "opponents",
    "difficulty": "level",
    "preset": "rules",
    "power-cards": "powers",
    "special-cards": "powers",
    "reshuffling": "reshuffle",
    "target-score": "target",
    "house-rules": "rules",
    "deck": "decks",
    "joker": "jokers",
    "hand-size": "hand",
    "stacking": "stack",
    "runs": "follow",
    "several-cards": "follow",
    "keep-drawn-card": "keep-drawn",
    "cards": "card",
    "effects": "card",
    "card-effects": "card",
    "values": "value",
    "card-values": "value",
}
RETIRED = ("paste-guard", "paste")
"""Settings of earlier releases, which a file may still name."""
# Choosing the first drops the others, which would otherwise override it.
_DROPS = {"rules": tuple(HOUSE_RULES), "level": ("levels",)}


def setting_named(given: str) -> str:
    name = OTHER_NAMES.get(keyword(given), keyword(given))
    if name not in SETTINGS:
        raise BadInput(Problem.UNKNOWN_SETTING, given=given, nearest=nearest(name, SETTINGS))
    return name


def with_dropped(changes: Mapping[str, Value]) -> dict[str, Value]:
    """The changes, with the defaults of the settings that they drop."""
    dropped = {other: Settings().get(other) for name in changes for other in _DROPS.get(name, ())}
    return {**dropped, **spelled_out(changes)}
