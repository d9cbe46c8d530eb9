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
    codes = (re.split(r"[-_.@]", tag)[0].lower() for tag in _preferred())
    return next((code for code in codes if code in LANGUAGES), "en")


def _preferred() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    listed = os.environ.get("LANGUAGE", "").split(":")
    return [*listed, *(_preferred_on_macos() if sys.platform == "darwin" else ()), locale.normalize(chosen)]


def _preferred_on_macos() -> list[str]:
    """Terminal sets LANG from the region, which need not be the language."""
    import plistlib

    try:
        preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(plistlib.loads(preferences).get("AppleLanguages", ()))
    except (OSError, ValueError):
        return []
