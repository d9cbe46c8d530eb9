"""Which of the installed voices speaks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ce_audio.options.languages import split_tag, system_region

# For a region that has no voice of its own, the accents to try: those of the listed regions, and everyone else's.
_ACCENTS = {
    "en": {"US CA PR PH": "US", "": "GB"},
    "es": {"419 AR BO BR CA CL CO CR CU DO EC GT HN MX NI PA PE PR PY SV US UY VE": "419 MX US", "": "ES"},
    # The translation is Brazilian.
    "pt": {"PT AO CV GW MZ ST TL": "PT", "": "BR"},
}


@cache
def accents(language: str) -> list[str]:
    """Regions, the nearest to the player's first."""
    region, groups = system_region(language), _ACCENTS.get(language, {"": language.upper()})
    nearest = next((near for regions, near in groups.items() if region in regions.split()), groups[""])
    return [*filter(None, [region]), *nearest.split()]


class Voice(NamedTuple):
    key: str | None
    """What the engine knows it by. None is the system's own choice."""
    name: str
    languages: Sequence[str] = ()
    """Such as `en-GB` or `pt_BR`. Empty if the voice does not say."""
    novelty: bool = False
    """It speaks unasked only if no other of its language can."""

    def speaks(self, language: str) -> bool:
        return any(split_tag(tag)[0] == language for tag in self.languages)

    @property
    def region(self) -> str:
        """One that is not given is the language's home, which has the same code."""
        language, region = split_tag(self.languages[0])
        return region or language.upper()

    def is_called(self, name: str) -> bool:
        return name.casefold() in (self.name.casefold(), str(self.key).casefold())


@dataclass(frozen=True)
class Catalogue:
    default: Voice
    voices: Sequence[Voice]
    variants: Sequence[Voice] = ()
    """espeak-ng's, each of which changes the sound of any voice."""
    default_was_chosen: bool = True
    """By the player, in the system's settings."""

    def has(self, language: str) -> bool:
        return self._may_speak(self.usual(language), language)

    def usual(self, language: str) -> Voice:
        """The player's default if that speaks the language, or else the one nearest to their region."""
        fitting = [voice for voice in self.voices if voice.speaks(language)]
        if not fitting or (self.default_was_chosen and self._may_speak(self.default, language)):
            return self.default
        fitting = [voice for voice in fitting if not voice.novelty] or fitting
        wanted = [*accents(language), fitting[0].region]
        # Among those of one region, a longer tag is a dialect, as in en-gb-scotland.
        near = [voice for voice in fitting if voice.region in wanted]
        return min(near, key=lambda voice: (wanted.index(voice.region), voice.languages[0].count("-")))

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
