"""Reads a TOML file that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .values import BadInput

LARGEST = 64 * 1024
DEEPEST = 20
_TEXT_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")
_UNQUOTED = re.compile(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(\w(?:[\w ,-]*\w)?)(?=[ \t]*(?:#|$))", re.MULTILINE)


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
    # People's files have no-break spaces, True, and words without quotes. TOML allows none of them.
    return _UNQUOTED.sub(lambda found: found[1] + _as_toml(found[2]), text.replace("\xa0", " "))


def _as_toml(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    return value if re.fullmatch("0|[1-9][0-9]*", value) else f'"{value}"'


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
