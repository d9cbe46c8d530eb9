"""Finds the parts of a text that are in another alphabet, which a voice would only spell out."""

import unicodedata
from collections.abc import Iterator

# By the first word of a letter's name in Unicode. Every voice reads Latin letters.
_LANGUAGES = {
    "ARABIC": "ar",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "CJK": "zh",
    "CYRILLIC": "ru",
    "DEVANAGARI": "hi",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "KATAKANA-HIRAGANA": "ja",
    "TAMIL": "ta",
    "THAI": "th",
}


def runs(text: str, language: str) -> Iterator[tuple[str, str]]:
    """Each stretch of the text, and the language to read it in. Numbers are read in `language`."""
    letters = {place: _language_of(char) or language for place, char in enumerate(text) if char.isalnum()}
    if "ja" in letters.values():  # Japanese is written with Chinese characters too.
        letters = {place: "ja" if own == "zh" else own for place, own in letters.items()}
    start, present = 0, ""
    for place, own in letters.items():
        if present and own != present:
            yield text[start:place], present
            start = place
        present = own
    yield text[start:], present or language


def _language_of(letter: str) -> str | None:
    return _LANGUAGES.get(unicodedata.name(letter, "").partition(" ")[0])
