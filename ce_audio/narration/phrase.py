"""Whole sentences, marked for gettext, and looked up only when they are said."""

import gettext
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from ce_audio.options.numerals import numeral

UNTRANSLATED = gettext.NullTranslations()
CATALOGUE = ContextVar("catalogue", default=UNTRANSLATED)
"""That of whoever is being spoken to, so that one process can serve many languages."""
catalogue = CATALOGUE.get
IN_DIGITS = ContextVar("in digits", default=False)
"""For a braille display, where no number is written out."""
_REWORDING: ContextVar["Mapping[Text, Text] | None"] = ContextVar("rewording", default=None)


def language() -> str:
    return catalogue().info().get("language", "en")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Inflected(str):
    """Words that have other forms, such as cases. A translation asks for one as in `{card:acc}`."""

    form: Callable[[str], str]

    def __new__(cls, form: Callable[[str], str]) -> "Inflected":
        words = super().__new__(cls, form(""))
        words.form = form
        return words

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def _in_form(words: str, form: str) -> str:
    return words.form(form) if form and isinstance(words, Inflected) else words


@cache
def _parts(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


def _fill(template: str, fields: Mapping[str, object], usual_form: str = "") -> str:
    parts = []
    for literal, name, form, _ in _parts(template):
        parts.append(literal)
        if name:
            value = fields[name.lower()]
            if isinstance(value, str):
                text = _in_form(value, form or usual_form)
            elif not (form and form.isidentifier()):
                text = format(value, form or "")
            elif isinstance(value, int) and not IN_DIGITS.get():
                text = numeral(value, language(), form)
            else:
                text = str(value)
            parts.append(capital(text) if name[0].isupper() else text)
    return "".join(parts)


@dataclass(frozen=True)
class Text:
    """Call it with its fields. `{Card}` is `{card}` with a capital, and the field `count` picks the plural.

    A translation may add other forms, as in `дама|acc=даму`. A form that it lacks is asked of its fields.
    """

    english: str
    plural: str = ""
    context: str = ""

    def __call__(self, **fields: Any) -> str:
        if (rewording := _REWORDING.get()) and self in rewording:
            return rewording[self](**fields)
        if self.plural:
            template = catalogue().ngettext(self.english, self.plural, fields["count"])
        elif self.context:
            template = catalogue().pgettext(self.context, self.english)
        else:
            template = self.english and catalogue().gettext(self.english)
        if not (fields or "|" in template or "{" in template):
            return template
        usual, *others = template.split("|")
        if not others and not any(isinstance(value, Inflected) for value in fields.values()):
            return _fill(usual, fields)
        forms = dict(other.split("=", 1) for other in others)
        return Inflected(
            lambda form: _fill(forms[form], fields) if form in forms else _fill(usual, fields, form)
        )


def _(english: str) -> Text:
    return Text(english)


def n_(singular: str, plural: str) -> Text:
    return Text(singular, plural)


def p_(context: str, english: str) -> Text:
    """For words that a translator could not place, or that mean two things."""
    return Text(english, context=context)


UNSAID = Text("")


@contextmanager
def reworded(rewording: Mapping[Text, Text]) -> Iterator[None]:
    """Each of these texts is said as its counterpart, as when a page has a button in place of a key."""
    token = _REWORDING.set(rewording)
    try:
        yield
    finally:
        _REWORDING.reset(token)


class Phrase(NamedTuple):
    """One message in each verbosity. `terse` and `full` fall back on `normal`, and `braille` on `terse`."""

    normal: Text
    terse: Text | None = None
    more: Text | None = None
    """A further sentence, at `full`."""
    full: Text | None = None
    braille: Text | None = None

    def say(self, verbosity: str, /, **fields: object) -> str:
        forms = {
            "terse": [self.terse or self.normal],
            "full": [self.full or self.normal, self.more or UNSAID],
            "braille": [self.braille or self.terse or self.normal],
        }
        return sentences(*(form(**fields) for form in forms.get(verbosity, [self.normal])))


class Personal(NamedTuple):
    """One message as it is said of the listener, and of another player, who is `{name}`."""

    you: Phrase
    other: Phrase


def sentences(*whole: str) -> str:
    """Whole sentences, run together on one line. Empty ones are left out."""
    return " ".join(filter(None, whole))


def unbroken(words: str, space: str) -> str:
    """With `space` between the words, in each of their forms."""
    if not isinstance(words, Inflected):
        return words.replace(" ", space)
    return Inflected(lambda form: words.form(form).replace(" ", space))


def joined(items: Iterable[str], between: str = ", ") -> str:
    parts = list(items)
    if not any(isinstance(part, Inflected) for part in parts):
        return between.join(parts)
    return Inflected(lambda form: between.join(_in_form(part, form) for part in parts))
