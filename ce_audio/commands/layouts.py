"""What the same keys would have typed, had the keyboard been as the player thought it was."""

import re
import unicodedata
from functools import cache

from ce_audio.narration.phrase import language
from ce_audio.options.values import AZERTY_DIGITS

_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбюё"
_QWERTY = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"
_OWN_LAYOUTS = {"de": "qwertzuiopü+asdfghjklöäyxcvbnm,.^", "fr": "azertyuiop^$qsdfghjklmùwxcvbn,;:²"}
_SHIFTED = str.maketrans("[];',.`", '{}:"<>~')

_TOP_ROW = f"[{re.escape(''.join(AZERTY_DIGITS))}]+"
# Within a word, as in `trèfle`, they are meant as they stand.
_NUMBER = re.compile(rf"(?<!\S){_TOP_ROW}|(?<=^[a-z]){_TOP_ROW}$")
# Their own keyboards have keys for é and ç.
_NEVER_AZERTY = ("es", "pt", "ru")


def retyped(text: str) -> set[str]:
    """Each other way to read these keys. Most are nonsense."""
    text = unicodedata.normalize("NFC", text)
    if language() == "ru":
        readings = {text.translate(_key_for_key(_QWERTY, _RUSSIAN))}
    else:
        layouts = (_QWERTY, _OWN_LAYOUTS.get(language(), _QWERTY))
        readings = {text.translate(_key_for_key(_RUSSIAN, keys)) for keys in layouts}
    # The minus sign is a command, which only in French waits to see whether it begins a 6.
    if language() not in _NEVER_AZERTY and (text != "-" or language() == "fr"):
        readings.add(_NUMBER.sub(lambda keys: keys[0].translate(str.maketrans(AZERTY_DIGITS)), text))
    return readings - {text}


@cache
def _key_for_key(typed: str, meant: str) -> dict[int, int]:
    return str.maketrans(_with_shift(typed), _with_shift(meant))


def _with_shift(keys: str) -> str:
    return keys.upper().translate(_SHIFTED) + keys
