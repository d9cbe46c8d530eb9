"""Reads a TOML file that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .values import BadInput

LARGEST = 64 * 1024
DEEPEST = 20
_TEXT_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")
_BOOLEAN = re.compile(r"^([^#=\n]*=\s*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


def read_text(path: Path, what: str) -> str:
    """`what` begins any refusal, as in `The deal file`."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST + 1)
    except UnicodeError:
        raise BadInput(f"{what} is not UTF-8 text; save it as UTF-8.") from None
    except OSError as error:
        raise BadInput(f"{what} cannot be read: {(error.strerror or 'unknown error').lower()}.") from None
    if len(text) > LARGEST:
        raise BadInput(f"{what} is larger than the limit of {LARGEST // 1024} kilobytes.")
    # TOML allows neither True nor a no-break space, and people's files have both.
    return _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text.replace("\xa0", " "))


def parse(text: str, what: str) -> dict[str, Any]:
    depth = 0
    for line in _TEXT_OR_COMMENT.sub("", text).splitlines():
        for char in line:
            depth += (char in "[{") - (char in "]}")
            if depth > DEEPEST:
                break
        if depth > DEEPEST or line.partition("=")[0].count(".") > DEEPEST:
            raise BadInput(f"{what} is nested more than {DEEPEST} deep.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        if place:
            repeated = "overwrite" in str(error)
            fault = (
                "repeats a name" if repeated else "is not valid TOML; check its quotes, commas and brackets"
            )
            raise BadInput(f"{what} has a fault: line {place[1]} {fault}.") from None
        raise BadInput(f"{what} is cut off, or is not valid TOML at its end.") from None
