"""Which of the installed voices speaks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Voice(NamedTuple):
    key: str | None
    """What the engine knows it by. None is the system's own choice."""
    name: str
    languages: Sequence[str] = ()
    """Such as `en-GB` or `pt_BR`. Empty if the voice does not say."""

    def speaks(self, language: str) -> bool:
        return any(re.split("[-_]", tag)[0].lower() == language for tag in self.languages)

    def is_called(self, name: str) -> bool:
        return name.casefold() in (self.name.casefold(), str(self.key).casefold())


@dataclass(frozen=True)
class Catalogue:
    default: Voice
    voices: Sequence[Voice]
    variants: Sequence[Voice] = ()
    """espeak-ng's, each of which changes the sound of any voice."""

    def has(self, language: str) -> bool:
        return self._may_speak(self.usual(language), language)

    def usual(self, language: str) -> Voice:
        """The system's default if that speaks the language, or if no other does."""
        if self._may_speak(self.default, language):
            return self.default
        fitting = [voice for voice in self.voices if voice.speaks(language)]
        # espeak-ng names its main voice for a language by the bare code, as in roa/fr.
        main = [voice for voice in fitting if str(voice.key).endswith(f"/{language}")]
        return (main or fitting or [self.default])[0]

    def substitutes(self, language: str) -> list[Voice]:
        """For a voice that fails: the usual one, and then the others of the language."""
        usual = self.usual(language)
        return [usual, *(voice for voice in self.voices if voice.speaks(language) and voice != usual)]

    def names(self, language: str) -> list[str]:
        return list(dict.fromkeys(voice.name for voice in (*self._offered(language), *self.variants)))

    def find(self, name: str, language: str) -> Voice | None:
        """A voice of another language gives way to the usual one. None if nothing has that name."""
        usual = self.usual(language)
        if not name:
            return usual
        for voice in self._offered(language):
            if voice.is_called(name):
                return voice
        for variant in self.variants:
            if variant.is_called(name):
                return usual._replace(key=f"{usual.key}+{variant.key}")
        return usual if any(voice.is_called(name) for voice in self.voices) else None

    def _offered(self, language: str) -> Sequence[Voice]:
        if not self.has(language):
            return self.voices
        return [voice for voice in self.voices if self._may_speak(voice, language)]

    @staticmethod
    def _may_speak(voice: Voice, language: str) -> bool:
        return voice.speaks(language) or not voice.languages
