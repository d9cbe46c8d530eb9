"""The settings, each heard as it changes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client.changes import SAMPLE_CUES, change
from ce_audio.client.game import Game
from ce_audio.client.handlers.language import language_item
from ce_audio.client.screens.menu import Menu
from ce_audio.client.screens.screen import Item
from ce_audio.client.screens.visit import Visit
from ce_audio.narration import menus
from ce_audio.narration import settings as words
from ce_audio.narration.phrase import Text
from ce_audio.options.rates import has_pitch, next_rate
from ce_audio.options.settings import PLAY_SETTINGS, SETTINGS, SOUND_SETTINGS, Settings
from ce_audio.options.values import Value

from .choosing import Chooser, with_value

_TRIED_ON_FOCUS = ("voice", "rate", "pitch", "gap", "volume", "cue-volume")
_STEPS: dict[str, Sequence[float]] = {
    "pitch": range(0, 101, 10),
    "gap": (0, 50, 100, 200, 300, 500, 750, 1000, 2000),
    "volume": range(20, 101, 10),
    "cue-volume": range(0, 101, 10),
    "width": (20, 24, 32, 40, 64, 80),
    "pause": (0.2, 0.4, 0.6, 1.0, 2.0),
    "draw": range(1, 6),
    "target": (25, 50, 100, 150, 200, 300, 500),
    "hand": range(1, 14),
    "forgot": range(6),
}


def settings_menu(game: Game) -> None:
    from .new_match import new_match_menu

    def group(title: Text, names: Collection[str]) -> Item:
        return Item(title(), lambda: game.open(Menu(game, title, lambda: _items(game, names))))

    def groups() -> list[Item]:
        own = [group(menus.SOUND_SETTINGS, SOUND_SETTINGS), group(menus.PLAY_SETTINGS, PLAY_SETTINGS)]
        table = Item(menus.TABLE_SETTINGS(), partial(new_match_menu, game))
        visiting = game.matches and isinstance(game.match, Visit)
        return [*(own if visiting else [*own, table]), language_item(game)]

    game.open(Menu(game, menus.SETTINGS, groups))


def voice_menu(game: Game, voices: Sequence[str]) -> None:
    if not voices:
        raise game.refused(words.NO_VOICES)
    replace(_for_setting(game, "voice"), choices=["", *voices], read=None).open()


def chooser(game: Game, name: str, value: Value, use: Callable[[Value], Sequence[str]]) -> Chooser:
    kind = SETTINGS[name]
    choices = [meaning for word, meaning in kind.words.items() if word != "preset" and not kind.text]
    if kind.bounds:
        every = range(round(kind.bounds[0]), round(kind.bounds[1]) + 1)
        choices = [*with_value(_rates() if name == "rate" else _STEPS.get(name, every), value), *choices]
    return Chooser(
        game,
        words.label(name),
        value,
        choices,
        partial(words.value_name, name),
        use,
        read=partial(words.read_value, name) if kind.text or kind.bounds else None,
        trial=lambda value: {name: value} if name in _TRIED_ON_FOCUS else {},
        cues=SAMPLE_CUES.get(name, ()),
        # One stray arrow must not silence the game, or open the microphone.
        steps=name not in ("output", "listen"),
    )


def _for_setting(game: Game, name: str) -> Chooser:
    return chooser(game, name, game.preferences.chosen.get(name), partial(change, game, name))


def _items(game: Game, names: Collection[str]) -> list[Item]:
    items = {name: _for_setting(game, name).item() for name in names if name != "pitch" or has_pitch()}
    if "voice" in items:
        list_voices = partial(game.talk.think, game.equipment.voices, partial(voice_menu, game))
        items["voice"] = replace(items["voice"], choose=list_voices)
    return list(items.values())


def _rates() -> list[int]:
    rates = [Settings().rate]
    for faster in (False, True):
        rate = rates[0]
        while rate != (rate := next_rate(rate, faster)):
            rates.append(rate)
    return rates
