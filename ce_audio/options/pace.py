"""The paces: each is a verbosity, a way of typing and a degree of autoplay that go together."""

from collections.abc import Mapping

from .values import Value

PACES: dict[str, dict[str, Value]] = {
    "relaxed": {"verbosity": "normal", "input": "line", "autoplay": "off"},
    "quick": {"verbosity": "terse", "input": "keys", "autoplay": "draw"},
    "fastest": {"verbosity": "swift", "input": "keys", "autoplay": "all"},
}
HURRIED_MATCHES = 3
"""After so many in which speech was mostly cut off, the paces are mentioned."""


def pace_of(verbosity: str, autoplay: str) -> str:
    """Short lines for a braille display suit every pace, and a page or a pipe has no way of typing."""
    fitting = (
        name
        for name, pace in PACES.items()
        if pace["autoplay"] == autoplay and verbosity in (pace["verbosity"], "braille")
    )
    return next(fitting, "custom")


def spelled_out(changes: Mapping[str, Value]) -> dict[str, Value]:
    """A pace is never stored: what it stands for is. Anything given beside it holds."""
    rest = {name: value for name, value in changes.items() if name != "pace"}
    return {**PACES.get(str(changes.get("pace")), {}), **rest}
