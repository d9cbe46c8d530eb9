"""The settings in force, and the commands that change them."""

from collections.abc import Callable, Mapping, Sequence

from ce_audio.narration import refusals, replies
from ce_audio.narration.message import Cue, Message, notice
from ce_audio.narration.wording import Phrase, Wording, capital
from ce_audio.options.settings import (
    FASTEST,
    HOUSE_RULES,
    SETTINGS,
    SLOWEST,
    TABLE_SETTINGS,
    Settings,
    setting_named,
    with_preset,
)
from ce_audio.options.values import BadInput, Value, quoted
from ce_audio.storage.settings_file import SettingsFile

from .conversation import Conversation, Refused

RATE_STEP = 25
FASTEST_RESCUE = 300
# A change is heard at once.
SAMPLE_CUES = dict.fromkeys(("cues", "cue-volume", "stereo", "player"), (Cue.WILD,))


class Preferences:
    def __init__(self, settings: Settings, file: SettingsFile, talk: Conversation) -> None:
        self.settings = settings
        self.speech_muted = False
        self.wants_to_listen = self.wants_sound_back = False
        """Requests to whoever owns the microphone and the sound card, who clears them."""
        self.list_voices: Callable[[], Sequence[str]] = tuple
        """Set by whoever owns a speech engine. It may be slow."""
        self._file = file
        self._talk = talk
        self._complained = False

    def change(self, changes: Mapping[str, Value]) -> None:
        self.settings = self.settings.changed(changes)
        try:
            self._file.save(changes)
        except BadInput as error:
            if not self._complained:
                self._talk.announce([notice(self.words(replies.THIS_RUN_ONLY, fault=error))])
            self._complained = True

    def set(self, argument: str) -> None:
        if not argument:
            self._talk.answer(None, *(self._state(name) for name in SETTINGS if self._in_use(name)))
            return
        try:
            name, given = _split(argument)
            if name == "voice" and given.casefold() != "default":
                self._talk.think(self.list_voices, lambda voices: self._choose_voice(voices, given))
            elif given:
                self._set(name, SETTINGS[name].kind.read(name, given))
            else:
                self._talk.answer(None, self._state(name, replies.SETTING_ABOUT))
        except BadInput as error:
            raise Refused(capital(str(error))) from None

    def sort(self, argument: str) -> None:
        other = "rank" if self.settings.sort == "suit" else "suit"
        self.set(f"sort {argument.casefold().removeprefix('by ') or other}")

    def nudge_rate(self, direction: int) -> None:
        rate = self.settings.rate + direction * RATE_STEP
        if SLOWEST <= rate <= FASTEST:
            self._set("rate", rate)
        else:
            self.change({"rate": FASTEST if direction > 0 else SLOWEST})
            self._talk.answer(None, self.words(replies.RATE_LIMIT, rate=self.settings.rate))

    def mute(self, argument: str) -> None:
        words = argument.casefold().split()
        unmute = "unmute" in words
        what = " ".join(word for word in words if word != "unmute")
        if what in ("speech", "voice"):
            self.speech_muted = not (unmute or self.speech_muted)
            text = self.words(replies.SPEECH_OFF if self.speech_muted else replies.SPEECH_ON)
            self._talk.answer(None, Message(text, aloud=self.settings.output == "voice"))
        elif what in ("", "cues", "sounds"):
            self.speech_muted = self.speech_muted and not (unmute and not what)
            self._set("cues", unmute or not self.settings.cues)
        else:
            raise Refused(
                self.words(refusals.TAKES, command="mute", choices="speech, or nothing for the cues")
            )

    def bring_back_voice(self) -> None:
        """The way back from every setting that could leave the game silent or past understanding."""
        self.speech_muted, self.wants_sound_back = False, True
        rate = min(self.settings.rate, FASTEST_RESCUE)
        # V is easily pressed by mistake, so the chosen voice and rate are dropped for this run only.
        self.settings = self.settings.changed({"voice": "", "rate": rate, "volume": 100, "player": "pygame"})
        self.change({"output": "voice"})
        self._talk.answer(None, self.words(replies.VOICE_BACK, rate=rate))

    def listen(self) -> None:
        if self.settings.listen == "off":
            raise Refused(self.words(replies.LISTENING_IS_OFF))
        self.wants_to_listen = True

    def words(self, phrase: Phrase, **fields: object) -> str:
        """A phrase that names no player or card, in the verbosity in force."""
        return Wording(self.settings.verbosity, ()).say(phrase, None, **fields)

    def _set(self, name: str, value: Value) -> None:
        before = self.settings
        changes = with_preset({name: value})
        before.changed(changes).rules_in_force()
        if (name, value) == ("listen", "open") and before.output != "voice":
            raise Refused(self.words(replies.OPEN_NEEDS_VOICE))
        self.change(changes)
        falls_silent = name == "output" and before.output == "voice" and value != "voice"
        remarks = {
            replies.WAY_BACK: falls_silent,
            replies.HOUSE_RULES_DROPPED: name == "rules"
            and any(before.get(rule) is not None for rule in HOUSE_RULES),
            replies.NEXT_MATCH: name in TABLE_SETTINGS,
            replies.OWN_VOICE_ONLY: name in ("rate", "voice", "volume")
            and before.output in ("reader", "bridge"),
        }
        text = " ".join([self._state(name), *(self.words(remark) for remark, due in remarks.items() if due)])
        sample = SAMPLE_CUES.get(name, ())
        self._talk.answer(None, Message(text, sample, pan=-0.8 * (name == "stereo"), aloud=falls_silent))

    def _choose_voice(self, voices: Sequence[str], given: str) -> None:
        if not voices:
            raise Refused(self.words(replies.NO_VOICES))
        if not given:
            previews = [Message(f"{number}, {name}.", voice=name) for number, name in enumerate(voices, 1)]
            self._talk.answer(
                None, self.words(replies.VOICES, voice=self.settings.voice or "default"), *previews
            )
            return
        wanted = given.casefold()
        exact = [name for number, name in enumerate(voices, 1) if wanted in (str(number), name.casefold())]
        matches = exact[:1] or [name for name in voices if wanted in name.casefold()]
        if len(matches) != 1:
            raise Refused(self.words(replies.NO_SUCH_VOICE, given=quoted(given)))
        self._set("voice", matches[0])

    def _in_use(self, name: str) -> bool:
        return name not in (*HOUSE_RULES, "model") or self.settings.get(name) not in (None, "")

    def _state(self, name: str, phrase: Phrase = replies.SETTING) -> str:
        setting = SETTINGS[name]
        value = setting.kind.show(self.settings.get(name))
        about, choices = setting.about, setting.kind.choices()
        return self.words(phrase, name=name.replace("-", " "), value=value, about=about, choices=choices)


def _split(argument: str) -> tuple[str, str]:
    """A setting's name, which may be several words, and the value after it."""
    words = argument.replace("=", " ", 1).split() or [argument]
    for length in (3, 2):
        try:
            name = setting_named(" ".join(words[:length]))
        except BadInput:
            continue
        break
    else:
        length, name = 1, setting_named(words[0])
    value = words[length:]
    return name, " ".join(value[1:] if value[:1] == ["to"] else value)
