"""Reads and writes a language's .po file, and compiles it."""

import io
import re
from datetime import UTC, datetime

from babel.messages import Catalog, mofile, pofile

from ce_audio.options.languages import CATALOGUES

from .entries import entries

_HEADER = "# Crazy Eights by ear. Translated by a model, and not checked by native speakers."
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)
# Babel gives these a third form, for whole millions, which the game has no use for.
_TWO_FORMS = ("es", "pt", "fr")
_UNUSED_HEADERS = re.compile(
    r'^"(Report-Msgid-Bugs-To|POT-Creation-Date|PO-Revision-Date|Last-Translator|Language-Team|Generated-By):.*\n',
    re.MULTILINE,
)


def read(language):
    """Each entry's key, and its translation for each plural form. A fuzzy one does not count."""
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    found = {}
    for message in catalogue:
        if message.id and not message.fuzzy:
            english, plural = message.id if message.pluralizable else (message.id, "")
            forms = tuple(message.string) if message.pluralizable else (message.string,)
            if any(forms):
                found[message.context or "", english, plural] = forms
    return found


def write(language, translations):
    """In the order of the source, without the entries that it no longer has. Compiles too."""
    text = io.BytesIO()
    pofile.write_po(text, _catalogue(language, translations), width=None, no_location=True)
    lines = _UNUSED_HEADERS.sub("", text.getvalue().decode()).rstrip() + "\n"
    (CATALOGUES / f"{language}.po").write_bytes(lines.encode())
    (CATALOGUES / f"{language}.mo").write_bytes(compiled(language, translations))


def compiled(language, translations):
    data = io.BytesIO()
    catalogue = _catalogue(language, translations)
    for entry in entries():
        if entry.key not in translations:
            catalogue.delete(entry.english, entry.context or None)
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def plural_rule(language):
    """The number of forms, and the C expression that picks one."""
    catalogue = _empty(language)
    return catalogue.num_plurals, catalogue.plural_expr


def _empty(language):
    catalogue = Catalog(
        language,
        header_comment=_HEADER,
        project="ce-audio",
        version="1",
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        fuzzy=False,
    )
    if language in _TWO_FORMS:
        catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    return catalogue


def _catalogue(language, translations):
    catalogue = _empty(language)
    for entry in entries():
        forms = translations.get(entry.key, ("",) * catalogue.num_plurals)
        message = catalogue.add(
            (entry.english, entry.plural) if entry.plural else entry.english,
            forms if entry.plural else forms[0],
            auto_comments=entry.comments,
            context=entry.context or None,
        )
        # Babel's guesses at the kind of format do not know of capitals and forms.
        message.flags.clear()
    return catalogue
