"""What people give when they play with friends: codes, relays' addresses, names and chat."""

import unicodedata
from collections.abc import Collection, Sequence
from urllib.parse import urlsplit

from .names import LONGEST_NAME, read_name, stock_person
from .problems import BadInput, Problem
from .values import AZERTY_DIGITS

CODE_DIGITS = 9
RELAY_PORT = 4000
RELAY_VARIABLE = "CE_AUDIO_RELAY"
UNREADABLE_RELAY = "unreadable"
"""The setting, while the settings file may name a relay that cannot be read. No address is like it."""
TRANSIT_PORT_KEY = "ce_audio_transit_port"
"""In the welcome of a relay that this program runs."""
ABSENCE_SECONDS = 30 * 24 * 3600
"""For so long a launch goes back to an unfinished match, and a closed table waits to tell its members."""
LONGEST_CHAT = 300
MOST_ONLOOKERS = 10
TURN_MINUTES = 2
TURN_LIMITS = (0, 1, 2, 3, 5, 10, 30, 60)
"""The minutes that the maker of an open table can choose. The first is no limit."""
# What the game may call the listener, in its other languages.
_YOU = ("tú", "usted", "você", "du", "sie", "vous", "toi", "jij", "je", "ты", "вы")
_JOINERS = "\u200c\u200d"


def read_code(given: str) -> str:
    """The nine digits, however they were grouped, and even within the sentence that gave them."""
    digits = "".join(str(unicodedata.decimal(char)) for char in given if char.isdecimal())
    digits = digits or "".join(AZERTY_DIGITS.get(char, char) for char in given if not char.isspace())
    if len(digits) != CODE_DIGITS or not digits.isdecimal():
        raise BadInput(Problem.NOT_A_CODE, given=given)
    return digits


def is_table_name(given: str) -> bool:
    """A letter tells it from a code, and from a number of guests."""
    return any(map(str.isalpha, given))


def read_table_name(given: str) -> str:
    if not is_table_name(given):
        raise BadInput(Problem.NOT_A_TABLE_NAME)
    return plain_name(read_name(given))


def read_relay(given: str) -> str:
    """A whole address, from one that may be only a computer's name."""
    text = given.strip()
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        port = parts.port or (None if "://" in text else RELAY_PORT)
        (parts.hostname or "").encode("idna")  # Refuses a name that is too long to look up.
    except ValueError:
        raise BadInput(Problem.NOT_A_RELAY, given=given) from None
    plain = text.isascii() and text.isprintable() and not set(text) & set(" @?#\\")
    if not (plain and parts.scheme in ("ws", "wss") and parts.hostname):
        raise BadInput(Problem.NOT_A_RELAY, given=given)
    computer = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    path = parts.path.rstrip("/") or "/v1"
    return f"{parts.scheme}://{computer}:{port}{path}" if port else f"{parts.scheme}://{computer}{path}"


def plain_chat(given: str) -> str:
    """One line, with nothing that a terminal would obey."""
    kept = (char for char in given if char.isprintable() or char.isspace() or char in _JOINERS)
    return " ".join("".join(kept).split())[:LONGEST_CHAT]


def plain_name(given: str, taken: Collection[str] = ()) -> str:
    """A name that can end no sentence, and be taken for nobody else. Failing that, a stock one."""
    kept = (
        char if unicodedata.category(char)[0] in "LMN" or char in f"'\u2019-{_JOINERS}" else " "
        for char in unicodedata.normalize("NFC", given)
    )
    name = " ".join("".join(kept).split())[:LONGEST_NAME].strip()
    sounds = [name_sound(word) for word in name.split()]
    if (
        not any(sounds)
        or sounds[0] in ("you", "your")
        or name_sound(name) in map(name_sound, (*taken, *_YOU))
    ):
        return stock_person(taken)
    return name


def distinct_names(wanted: Sequence[str]) -> tuple[str, ...]:
    names: list[str] = []
    for name in wanted:
        names.append(plain_name(name, names))
    return tuple(names)


def name_sound(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
