"""Changes a setting, however that was asked for."""

from collections.abc import Iterator, Mapping, Sequence

from ce_audio.narration import refusals
from ce_audio.narration import settings as words
from ce_audio.narration.message import Cue
from ce_audio.narration.phrase import Phrase
from ce_audio.options.house_rules import HOUSE_RULES
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.rates import has_pitch
from ce_audio.options.settings import TABLE_SETTINGS, Settings, with_dropped
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value

from . import tables
from .game import Game

SAMPLE_CUES = dict.fromkeys(("cues", "cue-volume", "stereo", "player"), (Cue.WILD,))
"""So that a change is heard at once."""


def change(game: Game, name: str, value: Value) -> list[str]:
    """Raises `BadInput`, having changed nothing. Gives what else the player should know."""
    if name not in game.equipment.settings:
        raise game.refused(refusals.NOT_HERE)
    before, changes = game.settings, with_dropped({name: value})
    if name == "pace" and before.verbosity == "braille":
        del changes["verbosity"]
    if name in TABLE_SETTINGS:
        _check_table(game, changes)
    if name == "listen" and value != "off" and not game.equipment.listen:
        raise BadInput(Problem.LISTEN_NEEDS_TERMINAL)
    if (name, value) == ("listen", "open") and before.output != "voice":
        raise BadInput(Problem.OPEN_NEEDS_VOICE)
    game.preferences.change(changes)
    if name == "opponents" and game.friends:
        game.friends.computers = game.settings.opponents
    if name in ("output", "player") and game.equipment.sound:
        game.equipment.sound.try_again()
    changed = [each for each in changes if name == "pace" and game.settings.get(each) != before.get(each)]
    told = [
        words.state(game.wording, each, changes[each]) for each in changed if each in game.equipment.settings
    ]
    return [*told, *map(game.words, _remarks(game, before, name))]


def change_table(game: Game, changes: Mapping[str, Value]) -> Sequence[str]:
    """Save the whole table, with these changes. Raises `BadInput`, having changed nothing."""
    settings = tables.next_settings(game).changed(with_dropped(changes))
    # The number of opponents is kept to if it was asked for, and otherwise gives way.
    setup = TableFlags(changes).setup(settings)
    game.preferences.change(
        {name: settings.get(name) for name in TABLE_SETTINGS} | {"opponents": len(setup.levels)}
    )
    return ()


def falls_silent(game: Game, name: str, value: Value) -> bool:
    """Whether this change ends the game's own speech, which must then say the way back."""
    return name == "output" and game.settings.output == "voice" and value != "voice"


def _check_table(game: Game, changes: Mapping[str, Value]) -> None:
    """Both the next match and the next launch must be possible."""
    TableFlags().setup(tables.next_settings(game).changed(changes))
    TableFlags().setup(game.preferences.saved.changed(changes))


def _remarks(game: Game, before: Settings, name: str) -> Iterator[Phrase]:
    if before.output == "voice" != game.settings.output:
        yield words.WAY_BACK
    if (
        name == "pace"
        and before.input != game.settings.input == "keys"
        and "input" in game.equipment.settings
    ):
        yield words.SLASH_FIRST
    if before.verbosity != game.settings.verbosity == "swift":
        yield words.SWIFT_LESSON
    if name == "rules" and any(before.get(rule) is not None for rule in HOUSE_RULES):
        yield words.HOUSE_RULES_DROPPED
    if name in ("rate", "voice", "volume", "pitch", "echo") and before.output in ("reader", "bridge"):
        yield words.OWN_VOICE_ONLY
    elif name == "pitch" and not has_pitch():
        yield words.NO_PITCH
    if game.tables and game.tables[-1].id == "lesson":
        yield words.LASTS
