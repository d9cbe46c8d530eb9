"""The settings: their values, defaults and limits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ce_audio.engine import MAX_SEATS, PRESETS, InvalidRules, Rules, Scoring

from .values import SWITCH, BadInput, Kind, Value, nearest, one_of, quoted

SLOWEST, FASTEST = 80, 900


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
    braille_display: bool = False
    width: int = 40
    input: str = "line"
    pause: float | None = 0.4
    sort: str = "suit"
    coach: bool = False
    listen: str = "off"
    model: str = ""
    opponents: int = 3
    level: str = "normal"
    rules: str = "classic"
    # A house rule of None follows the preset.
    draw: int | str | None = None
    free_draw: bool | None = None
    last_card: bool | None = None
    powers: bool | None = None
    reshuffle: bool | None = None
    scoring: str | None = None
    target: int | None = None

    def get(self, name: str) -> Value:
        value: Value = getattr(self, name.replace("-", "_"))
        return value

    def changed(self, changes: Mapping[str, Value]) -> "Settings":
        fields: dict[str, Any] = {name.replace("-", "_"): value for name, value in changes.items()}
        return replace(self, **fields)

    def rules_in_force(self, base: Rules | None = None) -> Rules:
        """The house rules laid over the preset, or over `base`."""
        house: dict[str, Any] = {
            name.replace("-", "_"): None if value == "until" else value
            for name in HOUSE_RULES
            if (value := self.get(name)) is not None
        }
        try:
            return replace(base or PRESETS[self.rules], **house)
        except InvalidRules:
            raise BadInput(
                "Countdown scoring needs reshuffling, since its new hands come from the stock."
            ) from None


@dataclass(frozen=True)
class Setting:
    about: str
    kind: Kind


def _or_preset(kind: Kind) -> Kind:
    return replace(kind, words={**kind.words, "preset": None})


_SOUND = {
    "output": Setting("who speaks", one_of("voice", "reader", "bridge", "text")),
    "voice": Setting("the game's voice", Kind({"default": ""}, {"": ""}, text=True)),
    "rate": Setting("words a minute", Kind(bounds=(SLOWEST, FASTEST))),
    # Never 0: a saved setting must not silence the game.
    "volume": Setting("the loudness of speech", Kind(bounds=(20, 100))),
    "cue-volume": Setting("the loudness of cues", Kind(bounds=(0, 100))),
    "cues": Setting("whether cues play", SWITCH),
    "stereo": Setting("whether opponents' cues come from their seats; off is mono", SWITCH),
    "player": Setting("the library that plays sound", one_of("pygame", "simpleaudio")),
    "keep-awake": Setting("holding the sound device open, for headphones that clip the first word", SWITCH),
}
_PLAY = {
    "verbosity": Setting("how much is said", one_of("terse", "normal", "full", "braille")),
    "width": Setting("cells on the braille display", Kind(bounds=(20, 200))),
    "input": Setting("whether commands end with Enter, or keys act at once", one_of("line", "keys")),
    "pause": Setting(
        "seconds before a lone suit letter acts; enter waits for Enter",
        Kind({"enter": None}, {"wait": None, "wait-for-enter": None, "off": None}, bounds=(0.1, 5.0)),
    ),
    "sort": Setting("the order of the hand", one_of("suit", "rank")),
    "coach": Setting("remarks after a mistake", SWITCH),
    "listen": Setting("spoken commands, after a key or hands free", one_of("off", "tap", "open")),
    "model": Setting("a folder that holds the speech model", Kind({"default": ""}, {"": ""}, text=True)),
}
HOUSE_RULES = {
    "draw": Setting("the most cards drawn in a turn", _or_preset(Kind({"until": "until"}, bounds=(1, 104)))),
    "free-draw": Setting("drawing while able to play", _or_preset(SWITCH)),
    "last-card": Setting("having to call last card", _or_preset(SWITCH)),
    "powers": Setting("queens skip, aces reverse and 2s make the next player draw", _or_preset(SWITCH)),
    "reshuffle": Setting("refilling an empty stock from the discards", _or_preset(SWITCH)),
    "scoring": Setting("how a match is scored", _or_preset(one_of(*(scoring.value for scoring in Scoring)))),
    "target": Setting("the score that ends a match", _or_preset(Kind(bounds=(1, 100_000)))),
}
TABLE_SETTINGS = {
    "opponents": Setting("the number of computer players", Kind(bounds=(1, MAX_SEATS - 1))),
    "level": Setting("how well the computers play", one_of("easy", "normal", "hard")),
    "rules": Setting(
        "the preset of rules", one_of(*PRESETS, mau_mau="switch", maumau="switch", pesten="switch")
    ),
    **HOUSE_RULES,
}
SETTINGS = _SOUND | _PLAY | TABLE_SETTINGS
_OTHER_NAMES = {
    "speed": "rate",
    "speech-rate": "rate",
    "speech-volume": "volume",
    "braille-width": "width",
    "suit-pause": "pause",
    "suit-key-pause": "pause",
    "order": "sort",
    "hand-order": "sort",
}


def setting_named(given: str) -> str:
    name = "-".join(given.casefold().replace("_", " ").split())
    name = _OTHER_NAMES.get(name, name)
    if name not in SETTINGS:
        raise BadInput(f"There is no setting {quoted(given)}; the nearest is {nearest(name, SETTINGS)}.")
    return name


def with_preset(changes: Mapping[str, Value]) -> dict[str, Value]:
    """Choosing a preset drops the house rules chosen before it."""
    return {**dict.fromkeys(HOUSE_RULES if "rules" in changes else ()), **changes}
