"""The settings, each heard as it changes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client.changes import SAMPLE_CUES, change
from ce_audio.client.dialogs.menu import edit, with_value
from ce_audio.client.game import Game
from ce_audio.client.language import language_item
from ce_audio.client.match.visit import Visit
from ce_audio.client.state import Field, Item, command_item, field_item
from ce_audio.narration import menus
from ce_audio.narration import settings as words
from ce_audio.options.rates import has_pitch, next_rate
from ce_audio.options.settings import PLAY_SETTINGS, SETTINGS, SOUND_SETTINGS, Settings
from ce_audio.options.values import Value

_TRIED_ON_FOCUS = ("voice", "rate", "pitch", "gap", "volume", "cue-volume")
_STEPS: dict[str, Sequence[float]] = {
    "pitch": range(0, 101, 10),
    "gap": (0, 50, 100, 200, 300, 500, 750, 1000, 2000),
    "volume": range(20, 101, 10),
    "cue-volume": range(0, 101, 10),
    "width": (20, 24, 32, 40, 64, 80),
    "pause": (0.2, 0.4, 0.6, 1.0, 2.0),
    "remind": (10, 20, 30, 60, 120),
    "draw": range(1, 6),
    "target": (25, 50, 100, 150, 200, 300, 500),
    "hand": range(1, 14),
    "forgot": range(6),
}


def groups(game: Game) -> list[Item]:
    table = (
        [] if isinstance(game.tables[-1], Visit) else [command_item(menus.TABLE_SETTINGS(), "menu new-match")]
    )
    return [
        command_item(menus.SOUND_SETTINGS(), "menu sound"),
        command_item(menus.PLAY_SETTINGS(), "menu wording"),
        *table,
        language_item(game),
    ]


def sound_items(game: Game) -> list[Item]:
    items = _items(game, SOUND_SETTINGS)
    if "voice" in items and (sound := game.equipment.sound):
        items["voice"] = replace(
            items["voice"], does=partial(game.think, sound.voices, partial(list_voices, game))
        )
    return list(items.values())


def play_items(game: Game) -> list[Item]:
    return list(_items(game, PLAY_SETTINGS).values())


def list_voices(game: Game, voices: Sequence[str]) -> None:
    if not voices:
        raise game.refused(words.NO_VOICES)
    name_of, use = partial(words.value_name, "voice"), partial(change, game, "voice")
    field = Field(game.settings.voice, ["", *voices], name_of, use, tries="voice")
    edit(game, field_item("voice", words.label("voice"), field))


def setting_item(name: str, value: Value, use: Callable[[Value], Sequence[str]]) -> Item:
    return field_item(name, words.label(name), setting_field(name, value, use))


def setting_field(name: str, value: Value, use: Callable[[Value], Sequence[str]]) -> Field:
    kind = SETTINGS[name]
    choices = [meaning for word, meaning in kind.words.items() if word != "preset" and not kind.text]
    if kind.bounds:
        every = range(round(kind.bounds[0]), round(kind.bounds[1]) + 1)
        choices = [*with_value(_rates() if name == "rate" else _STEPS.get(name, every), value), *choices]
    return Field(
        value,
        choices,
        partial(words.value_name, name),
        use,
        read=partial(words.read_value, name) if kind.text or kind.bounds else None,
        tries=name if name in _TRIED_ON_FOCUS else "",
        cues=SAMPLE_CUES.get(name, ()),
        # One stray arrow must not silence the game, or open the microphone.
        steps=name not in ("output", "listen"),
        explain=lambda _: words.help_for(name)[0],
    )


def own_setting(game: Game, name: str) -> Item:
    return setting_item(name, game.settings.get(name), partial(change, game, name))


def _items(game: Game, names: Collection[str]) -> dict[str, Item]:
    shown = (name for name in names if name in game.equipment.settings and (name != "pitch" or has_pitch()))
    return {name: own_setting(game, name) for name in shown}


def _rates() -> list[int]:
    rates = [Settings().rate]
    for faster in (False, True):
        rate = rates[0]
        while rate != (rate := next_rate(rate, faster)):
            rates.append(rate)
    return rates
