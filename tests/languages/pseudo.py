"""A made-up language: English in Armenian letters. Whatever stays Latin was not marked for translation."""

import gettext
import io
import re
import string
from functools import cache

from scripts.catalogues import files
from scripts.catalogues.entries import entries

_LETTERS = "".join(map(chr, range(0x561, 0x561 + 26)))
_DISGUISE = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
STANDS_IN_FOR = "nl"


def disguised(text):
    return re.sub(r"\{.*?\}|[^{]+", lambda part: part[0].translate({} if "{" in part[0] else _DISGUISE), text)


def translations():
    return {entry.key: tuple(map(disguised, filter(None, entry.key[1:]))) for entry in entries()}


@cache
def catalogue():
    return gettext.GNUTranslations(io.BytesIO(files.compiled(STANDS_IN_FOR, translations())))
