"""Checks each translation against its English."""

import gettext
import re
from string import Formatter

from ce_audio.options.numerals import COUNTING, FORMS

from .entries import entries
from .files import plural_rule


def faults(language, translations):
    """Each is an entry, and what is wrong with it."""
    count, rule = plural_rule(language)
    picks = [gettext.c2py(rule)(number) for number in range(200)]
    defined = {
        name for forms in translations.values() for form in forms for name in re.findall(r"\|(\w+)=", form)
    }
    defined |= {COUNTING, *FORMS.get(language, ())}
    for entry in entries():
        forms = translations.get(entry.key)
        if not forms:
            yield entry, "missing"
        elif len(forms) != (count if entry.plural else 1) or not all(forms):
            yield entry, f"malformed: it needs {count if entry.plural else 1} plural forms"
        else:
            for index, form in enumerate(forms):
                if fault := _fault(entry, form, defined, one_number=picks.count(index) == 1):
                    yield entry, f"malformed: {fault}"
                elif entry.plural and _agrees(language, index) and re.search(r"\{[cC]ount\}", form):
                    yield (
                        entry,
                        f"malformed: count needs a form, one of {', '.join([*FORMS[language], COUNTING])}",
                    )


def _agrees(language, plural_form):
    """In German only 1 has a gender."""
    return language in FORMS and (language != "de" or plural_form == 0)


def _fault(entry, translation, defined, one_number):
    if translation != translation.strip() or "  " in translation or re.search(r"[\x00-\x1f]", translation):
        return "it has stray spaces or control characters"
    if entry.is_letter:
        most = 3 if "joker" in entry.context else 1
        return "" if translation.isalpha() and len(translation) <= most else "it must be one letter"
    if entry.is_typed:
        words = all(re.fullmatch(r"\w[\w' -]*", word.strip()) for word in translation.split(","))
        return "" if words else "it must be words, with commas between"
    if entry.context.startswith("the months") and len(translation.split(", ")) != 12:
        return "it must be 12 months, with a comma and a space between"
    usual, *others = translation.split("|")
    if not all(re.match(r"\w+=.", other) for other in others):
        return "another form is written |name=words"
    if entry.english[-1] in ".?" and usual[-1:] not in tuple(".?!}"):
        return "it must end as a sentence does"
    wanted = dict(_fields(entry.english) + _fields(entry.plural))
    # A form may spell its number out only if no other number has that form.
    spare = {"count"} if entry.plural and one_number else set()
    for text in (usual, *(other.partition("=")[2] for other in others)):
        try:
            fields = _fields(text)
        except ValueError:
            return "its braces do not match"
        names = {name for name, _ in fields}
        if names - {*wanted} or {*wanted} - names - spare:
            return f"its placeholders must be {sorted(wanted)}"
        for name, form in fields:
            if form not in {wanted[name], *(() if wanted[name].strip(",") else ("", *defined))}:
                return f"nothing has the form {form!r} that it asks of {name}"
    return ""


def _fields(template):
    parts = Formatter().parse(template)
    return [(name[:1].lower() + name[1:], form) for _, name, form, _ in parts if name is not None]
