"""Whole sentences, marked for gettext, and looked up only when they are said."""

import gettext
from dataclasses import dataclass
from string import Formatter
from typing import Any

_catalogue = gettext.NullTranslations()


def use_catalogue(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Filler(Formatter):
    def get_value(self, key: int | str, _: object, fields: Any) -> object:
        name = str(key)
        return capital(str(fields[name.lower()])) if name[0].isupper() else fields[name]


@dataclass(frozen=True)
class Text:
    """Call it with its fields. `{Card}` is `{card}` with a capital, and the field `count` picks the plural."""

    english: str
    plural: str = ""
    context: str = ""

    def __call__(self, **fields: Any) -> str:
        if self.plural:
            template = _catalogue.ngettext(self.english, self.plural, fields["count"])
        elif self.context:
            template = _catalogue.pgettext(self.context, self.english)
        else:
            template = self.english and _catalogue.gettext(self.english)
        return _Filler().vformat(template, (), fields)


def _(english: str) -> Text:
    return Text(english)


def n_(singular: str, plural: str) -> Text:
    return Text(singular, plural)


def p_(context: str, english: str) -> Text:
    """For words that a translator could not place, or that mean two things."""
    return Text(english, context=context)


UNSAID = Text("")


@dataclass(frozen=True)
class Phrase:
    """One message in each verbosity. `terse` and `full` fall back on `normal`, and `braille` on `terse`."""

    normal: Text
    terse: Text | None = None
    more: Text | None = None
    """A further sentence, at `full`."""
    full: Text | None = None
    braille: Text | None = None
    piped: str | None = None
    """The released English line, where `normal` has moved on from it. Scripts still get it."""

    def say(self, verbosity: str, /, **fields: object) -> str:
        forms = {
            "terse": [self.terse or self.normal],
            "normal": [self.normal],
            "full": [self.full or self.normal, self.more or UNSAID],
            "braille": [self.braille or self.terse or self.normal],
        }
        return sentences(*(form(**fields) for form in forms[verbosity]))


def sentences(*whole: str) -> str:
    """Whole sentences, run together on one line. Empty ones are left out."""
    return " ".join(filter(None, whole))
