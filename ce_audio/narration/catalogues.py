"""The translations, which `scripts/translations.py` keeps in `locales`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager

from ce_audio.options.languages import catalogue_of

from .phrase import CATALOGUE, UNTRANSLATED


def catalogue_for(language: str) -> gettext.NullTranslations:
    return UNTRANSLATED if language == "en" else catalogue_of(language)


def use_language(language: str) -> None:
    CATALOGUE.set(catalogue_for(language))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = CATALOGUE.set(catalogue_for(language))
    try:
        yield
    finally:
        CATALOGUE.reset(token)
