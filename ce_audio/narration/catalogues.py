"""The translations, which `scripts/translations.py` keeps in `locales`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager

from ce_audio.options.languages import catalogue_of

from .phrase import CATALOGUE, IN_DIGITS, UNTRANSLATED


def catalogue_for(language: str) -> gettext.NullTranslations:
    return UNTRANSLATED if language == "en" else catalogue_of(language)


def use_language(language: str, verbosity: str = "normal") -> None:
    CATALOGUE.set(catalogue_for(language))
    IN_DIGITS.set(verbosity == "braille")


@contextmanager
def speaking(language: str, verbosity: str = "normal") -> Iterator[None]:
    before = CATALOGUE.get(), IN_DIGITS.get()
    use_language(language, verbosity)
    try:
        yield
    finally:
        CATALOGUE.set(before[0])
        IN_DIGITS.set(before[1])
