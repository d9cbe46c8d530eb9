"""The languages that the game speaks, and which of them the system prefers."""

import gettext
import locale
import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .values import Kind, plain


class Language(NamedTuple):
    own_name: str
    english_name: str


LANGUAGES = {
    "en": Language("English", "English"),
    "es": Language("Español", "Spanish"),
    "pt": Language("Português", "Portuguese"),
    "de": Language("Deutsch", "German"),
    "fr": Language("Français", "French"),
    "nl": Language("Nederlands", "Dutch"),
    "ru": Language("Русский", "Russian"),
}
AUTO = "auto"
"""The system's language on a terminal, and English through pipes."""
LANGUAGE = Kind(
    {code: code for code in (*LANGUAGES, AUTO)},
    {
        spelling: code
        for code, names in LANGUAGES.items()
        for name in names
        for spelling in (name.casefold(), plain(name))
    },
)


CATALOGUES = Path(__file__).parents[1] / "narration" / "locales"


@cache
def catalogue_of(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (CATALOGUES / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def system_language() -> str:
    return next((code for code, _ in _system_locales() if code in LANGUAGES), "en")


def system_region(language: str) -> str:
    """Such as `BR`: the one that the system gives with this language, or else with any. It may be empty."""
    known = [each for each in _system_locales() if each[1]]
    return next((region for code, region in known if code == language), known[0][1] if known else "")


@cache
def split_tag(tag: str) -> tuple[str, str]:
    """The language and region of `pt_BR.UTF-8`, `es-419` or `zh-Hans-CN`."""
    language, *rest = re.split("[-_]", re.split("[.@]", tag)[0])
    return language.lower(), next((part.upper() for part in rest if len(part) == 2 or part.isdecimal()), "")


def _system_locales() -> list[tuple[str, str]]:
    return list(map(split_tag, _preferred()))


def _preferred() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    listed = os.environ.get("LANGUAGE", "").split(":")
    # Python would take C.UTF-8 for American English.
    own = "" if chosen.startswith(("C.", "POSIX")) else locale.normalize(chosen)
    return [*listed, *(_preferred_on_macos() if sys.platform == "darwin" else ()), own]


def _preferred_on_macos() -> list[str]:
    """Terminal sets LANG from the region, which need not be the language."""
    import plistlib

    try:
        preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(plistlib.loads(preferences).get("AppleLanguages", ()))
    except (OSError, ValueError):
        return []
