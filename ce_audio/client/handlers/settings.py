"""Commands that read or change the settings, and that look after sound."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ce_audio.client import tables
from ce_audio.client.changes import SAMPLE_CUES, change, change_table, falls_silent
from ce_audio.client.dialogs.menu import present
from ce_audio.client.dialogs.question import Question, TextEntry
from ce_audio.client.game import Game
from ce_audio.client.language import change_language, list_languages
from ce_audio.commands.declaration import Argument, among
from ce_audio.commands.parse import Request
from ce_audio.narration import commands as about
from ce_audio.narration import menus, refusals, replies, swift
from ce_audio.narration import settings as words
from ce_audio.narration.message import MEANINGS, Message
from ce_audio.narration.nouns import quoted
from ce_audio.narration.phrase import sentences
from ce_audio.options import rule_file
from ce_audio.options.house_rules import HOUSE_RULES, combined
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.rates import next_rate
from ce_audio.options.settings import SETTINGS, TABLE_SETTINGS
from ce_audio.options.values import Value, keyword

from . import command

FASTEST_RESCUE = 300
_LONGEST_NAME = 3  # In words, as in `play after penalty`.


class SettingRequest(NamedTuple):
    name: str
    given: str = ""
    value: Value = None


def _request(text: str) -> SettingRequest:
    words_given = re.sub(r"^([^\s=]+)=", r"\1 ", text.strip()).split()
    for length in range(_LONGEST_NAME, 0, -1):
        first, *rest = " ".join(words_given[:length]).split("=", 1) + words_given[length:]
        try:
            name = words.setting_heard_as(first)
        except BadInput:
            if length == 1:
                raise
        else:
            break
    given = " ".join(rest[1:] if rest[:1] in (["to"], ["="]) else rest).strip()
    return SettingRequest(name, given, words.read_value(name, given) if given else None)


@command(
    "set", about.SET, aliases=("settings",), argument=Argument(_request, about.TAKES_SETTING), typed_only=True
)
def set_(game: Game, request: SettingRequest | None = None) -> None:
    def read_all() -> None:
        in_use = [name for name in SETTINGS if name == "voice" or _in_use(name, settings.get(name))]
        game.talk.answer(
            *(words.state(game.wording, name, settings.get(name)) for name in in_use), public=True
        )

    settings, sound = game.settings, game.equipment.sound
    if request is None:
        game.offer(browse=partial(game.do, "menu settings"), tell_whole=read_all)
    elif request.name not in game.equipment.settings:
        raise game.refused(refusals.NOT_HERE)
    elif request.name == "language":
        language(game, str(request.value or ""))
    elif request.name == "voice" and request.value != "" and sound:
        game.think(sound.voices, lambda voices: _choose_voice(game, voices, request.given))
    elif request.given:
        _set(game, request.name, _added_to_earlier(game, request.name, request.value))
    else:
        told = words.state(game.wording, request.name, settings.get(request.name), words.ABOUT)
        game.talk.answer(told, *words.help_for(request.name)[1:], public=True)


@command(
    "language",
    about.LANGUAGE,
    aliases=("languages",),
    argument=Argument(lambda text: str(words.read_value("language", text)), about.TAKES_LANGUAGE),
    changes=True,
    typed_only=True,
)
def language(game: Game, code: str = "") -> None:
    if code:
        change_language(game, code)
    else:
        list_languages(game)


def _added_to_earlier(game: Game, name: str, value: Value) -> Value:
    """A resumed match may have card rules that the settings do not."""
    if name not in HOUSE_RULES:
        return value
    present = tables.next_settings(game).get(name) or game.settings.get(name)
    return combined(name, combined(name, game.settings.get(name), present), value)


def about_language(request: Request) -> bool:
    settings = [each.name for each in request.arguments if isinstance(each, SettingRequest)]
    return "language" in (request.command.name, *settings)


def _in_use(name: str, value: Value) -> bool:
    return value != "" and not (value is None and name in HOUSE_RULES)


def _set(game: Game, name: str, value: Value) -> None:
    aloud = falls_silent(game, name, value)
    remarks = change(game, name, value)
    later = game.words(words.NEXT_MATCH) if name in TABLE_SETTINGS else ""
    text = sentences(words.state(game.wording, name, value), *remarks, later)
    pan = -0.8 if name == "stereo" else 0.0
    game.talk.answer(Message(text, SAMPLE_CUES.get(name, ()), pan, aloud=aloud), public=True)


def _choose_voice(game: Game, voices: Sequence[str], given: str) -> None:
    from ce_audio.client.menus.settings import list_voices

    def preview() -> None:
        previews = [Message(f"{number}, {name}.", voice=name) for number, name in enumerate(voices, 1)]
        game.talk.say(
            game.words(words.VOICES, voice=words.value_name("voice", game.settings.voice)), *previews
        )

    if not voices:
        raise game.refused(words.NO_VOICES)
    if not given:
        game.offer(browse=partial(list_voices, game, voices), tell_whole=preview)
    else:
        wanted = given.casefold()
        exact = [name for number, name in enumerate(voices, 1) if wanted in (str(number), name.casefold())]
        matches = exact[:1] or [name for name in voices if wanted in name.casefold()]
        if len(matches) != 1:
            raise game.refused(words.NO_SUCH_VOICE, given=quoted(given))
        _set(game, "voice", matches[0])


@command(
    "save rules",
    about.SAVE_RULES,
    argument=Argument(str.strip, about.TAKES_NAME),
    needs="rules_folder",
    real=True,
    typed_only=True,
)
def save_rules(game: Game, name: str = "") -> None:
    """The rules in force, with any house rule that has been set since."""
    if name:
        _write_rules(game, name, adopt=False)
    else:
        game.open(TextEntry(game, "rules-name", menus.RULES_NAME(), partial(_write_rules, game, adopt=True)))


def _write_rules(game: Game, name: str, *, adopt: bool) -> None:
    """With `adopt`, the next match's rules go by this name."""
    path, rules = rule_file.path_for(name), tables.next_table(game).rules

    def write() -> None:
        rule_file.write_rules(path, rules)
        if adopt:
            change_table(game, {"rules": keyword(path.stem)})
        game.talk.answer(game.words(words.RULES_SAVED, name=path.stem, file=path), public=True)
        if game.dialogs:
            game.screen.retell()

    if path.exists():
        game.open(Question(game, lambda: game.words(words.CONFIRM_REPLACE, name=path.stem), write))
    else:
        write()


_ORDERS = ("suit", "rank")
_ORDER = Argument(among(_ORDERS), about.TAKES_ORDER, _ORDERS)
_SOUND = Argument(among(("speech", "voice", "cues", "sounds")), about.TAKES_SOUND, ("speech",))


@command(
    "pace",
    about.PACE,
    argument=Argument(lambda text: _request(f"pace {text}"), about.TAKES_SETTING),
    typed_only=True,
)
def pace(game: Game, request: SettingRequest | None = None) -> None:
    set_(game, request or SettingRequest("pace"))


@command("sort", about.SORT, argument=_ORDER)
def sort(game: Game, order: str = "") -> None:
    _set(game, "sort", order or ("rank" if game.settings.sort == "suit" else "suit"))


@command("mute", about.MUTE, letter="m", changes=True, argument=_SOUND, at_once=True)
def mute(game: Game, what: str = "cues") -> None:
    if what in ("speech", "voice"):
        _mute_speech(game, not game.preferences.speech_muted)
    else:
        _set(game, "cues", not game.settings.cues)


@command("unmute", about.UNMUTE, argument=_SOUND, at_once=True)
def unmute(game: Game, what: str = "") -> None:
    if what in ("speech", "voice"):
        _mute_speech(game, False)
    else:
        game.preferences.speech_muted = game.preferences.speech_muted and bool(what)
        _set(game, "cues", True)


def _mute_speech(game: Game, muted: bool) -> None:
    game.preferences.speech_muted = muted
    text = game.words(words.SPEECH_OFF if muted else words.SPEECH_ON)
    game.talk.answer(Message(text, aloud=game.settings.output == "voice"), public=True)


@command("voice", about.VOICE, letter="v", changes=True, needs="sound")
def bring_back_voice(game: Game) -> None:
    """The way back from every setting that could leave the game silent or past understanding."""
    preferences = game.preferences
    preferences.speech_muted = False
    rate = min(game.settings.rate, FASTEST_RESCUE)
    # V is easily pressed by mistake, so the chosen voice and rate are dropped for this run only.
    plain: dict[str, Value] = {"voice": "", "rate": rate, "pitch": 50, "volume": 100, "player": "pygame"}
    preferences.settings = preferences.settings.changed(plain)
    remarks = change(game, "output", "voice")
    game.talk.answer(sentences(game.words(words.VOICE_BACK, rate=rate), *remarks), public=True)


@command("faster", about.FASTER, letter="+", changes=True, at_once=True)
def faster(game: Game, faster: bool = True) -> None:
    rate = next_rate(game.settings.rate, faster)
    if rate == game.settings.rate:
        game.talk.answer(game.words(words.RATE_LIMIT, rate=rate), public=True)
    else:
        _set(game, "rate", rate)


@command("slower", about.SLOWER, letter="-", changes=True, at_once=True)
def slower(game: Game) -> None:
    faster(game, False)


@command(
    "sounds",
    about.SOUNDS,
    aliases=("cues",),
    argument=Argument(among(("lesson",)), about.TAKES_LESSON, ("lesson",)),
)
def sounds(game: Game, lesson: str = "") -> None:
    settings = game.settings
    if not (settings.cues and settings.cue_volume) or settings.output == "text":
        raise game.refused(refusals.CUES_ARE_OFF)
    if lesson:
        game.talk.say(*swift.lesson())
        return
    present(
        game,
        menus.CUES(),
        [Message(meaning(), (cue,), paced=True, fleeting=True) for cue, meaning in MEANINGS.items()],
    )


@command("listen", about.LISTEN, typed_only=True)
def listen(game: Game) -> None:
    if not game.equipment.listen:
        raise BadInput(Problem.LISTEN_NEEDS_TERMINAL)
    if game.settings.listen == "off":
        raise game.refused(replies.LISTENING_IS_OFF)
    game.equipment.listen()


@command("doctor", about.DOCTOR, needs="doctor", typed_only=True)
def doctor(game: Game) -> None:
    def report(lines: Sequence[str]) -> None:
        present(game, menus.RESULTS(), lines, then=lambda: None if game.dialogs else game.screen.retell())

    if examine := game.equipment.doctor:
        game.talk.say(game.words(replies.CHECKING))
        game.think(partial(examine, game.settings), report)
