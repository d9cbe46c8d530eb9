"""Keeps the translations: `update`, `compile` or `check`, for the languages named, or for all.

`update` brings a .po file into line with the source, and compiles it. `compile` only compiles.
"""

import argparse
import gettext
import io
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from ce_audio.narration.phrase import CATALOGUE
from ce_audio.options.languages import CATALOGUES, LANGUAGES
from scripts.catalogues import files, sentences, typed
from scripts.catalogues.entries import entries

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def problems(language, translations):
    """Each is an entry, or None, and what is wrong."""
    found = list(sentences.faults(language, translations))
    known = {entry.key for entry in entries()}
    found += [
        (None, f"stale: the source no longer has {key[1]!r}") for key in translations if key not in known
    ]
    unsound = {entry.key for entry, _ in found if entry}
    sound = {key: forms for key, forms in translations.items() if key not in unsound}
    before = CATALOGUE.set(gettext.GNUTranslations(io.BytesIO(files.compiled(language, sound))))
    try:
        found += [(None, f"colliding: {fault}") for fault in typed.collisions()]
        found += [(entry, f"untrue: {fault}") for entry, fault in typed.false_instructions(sound)]
    finally:
        CATALOGUE.reset(before)
    return found


def check(language):
    translations = files.read(language)
    lines = [
        f"{fault}: {entry.comments[0]}: {entry.english!r}" if entry else fault
        for entry, fault in problems(language, translations)
    ]
    if _contents((CATALOGUES / f"{language}.mo").read_bytes()) != _contents(
        files.compiled(language, translations)
    ):
        lines.append(f"stale: {language}.mo is not compiled from {language}.po")
    return lines


def _contents(compiled):
    """Not the bytes, whose header names Babel's version."""
    found = gettext.GNUTranslations(io.BytesIO(compiled))
    return [
        [found.ngettext(entry.english, entry.plural, number) for number in (1, 2, 5)]
        if entry.plural
        else (found.pgettext(entry.context, entry.english) if entry.context else found.gettext(entry.english))
        for entry in entries()
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["update", "compile", "check"])
    parser.add_argument("languages", nargs="*", metavar="CODE")
    given = parser.parse_args()
    if unknown := [code for code in given.languages if code not in TRANSLATED]:
        parser.error(f"{unknown[0]} is not one of {', '.join(TRANSLATED)}; see ce_audio/options/languages.py")
    sys.stdout.reconfigure(encoding="utf-8")
    status = 0
    for language in given.languages or TRANSLATED:
        if given.action == "update":
            files.write(language, files.read(language))
        elif given.action == "compile":
            (CATALOGUES / f"{language}.mo").write_bytes(files.compiled(language, files.read(language)))
        else:
            lines = check(language)
            print(*(f"{language}: {line}" for line in lines or ["nothing is wrong"]), sep="\n")
            status |= bool(lines)
    return status


if __name__ == "__main__":
    sys.exit(main())
