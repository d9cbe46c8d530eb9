"""The translations, which `scripts/translations.py` keeps in `locales`."""

import gettext
from functools import cache
from pathlib import Path

from .phrase import UNTRANSLATED, use_catalogue

FOLDER = Path(__file__).with_name("locales")


@cache
def catalogue_for(language: str) -> gettext.NullTranslations:
    if language == "en":
        return UNTRANSLATED
    with (FOLDER / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def use_language(language: str) -> None:
    use_catalogue(catalogue_for(language))
