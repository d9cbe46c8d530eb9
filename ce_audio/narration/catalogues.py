"""The translations, which `scripts/translations.py` keeps in `locales`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from .phrase import CATALOGUE, UNTRANSLATED

FOLDER = Path(__file__).with_name("locales")


@cache
def catalogue_for(language: str) -> gettext.NullTranslations:
    if language == "en":
        return UNTRANSLATED
    with (FOLDER / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def use_language(language: str) -> None:
    CATALOGUE.set(catalogue_for(language))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = CATALOGUE.set(catalogue_for(language))
    try:
        yield
    finally:
        CATALOGUE.reset(token)
