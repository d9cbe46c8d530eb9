"""Numbers that agree with their noun. A voice reads a digit as it would count, whatever follows it."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

COUNTING = "alone"
"""The form of a number that has no noun to agree with."""
_GENDERS = {"m": "cardinal-masculine", "f": "cardinal-feminine"}
_WITH_NEUTER = {**_GENDERS, "n": "cardinal-neuter"}
_RUSSIAN_CASES = {"gen": "genitive", "dat": "dative", "acc": "accusative"}
FORMS = {
    "es": _GENDERS,
    "pt": _GENDERS,
    "fr": _GENDERS,
    "de": _WITH_NEUTER
    | {"m_akk": "cardinal-n", "f_dat": "cardinal-r", "m_dat": "cardinal-m"}
    | {"day": "ordinal-r", "day_dat": "ordinal-n"},
    "ru": _WITH_NEUTER
    | {"day": "ordinal-neuter"}
    | {
        f"{gender}_{case}": f"{_WITH_NEUTER[gender]}-{_RUSSIAN_CASES[case]}"
        for gender in _WITH_NEUTER
        for case in _RUSSIAN_CASES
    },
}
"""What a translation may ask of a number, as in `{count:f}`, and Unicode's name for the rules of that form."""
# Unicode writes трёх and четырёх without their dots, and a voice then takes the wrong vowel.
_DOTS_LEFT_OUT = re.compile("(?<=тр|ыр)е(?=[хм])")  # noqa: RUF001


@lru_cache(1024)
def numeral(number: int, language: str, form: str) -> str:
    """In words only where its digits would be read wrongly."""
    if form not in FORMS.get(language, ()):
        return str(number)
    counted, agreeing = (
        _rules(language).format_number(number, ruleset_names=[f"spellout-{name}"]).text
        for name in ("numbering", FORMS[language][form])
    )
    return str(number) if agreeing == counted else _DOTS_LEFT_OUT.sub("ё", agreeing)


@cache
def _rules(language: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # English never needs it.

    return RbnfEngine.for_language(language)
