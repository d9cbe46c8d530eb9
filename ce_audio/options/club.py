"""A club's address, as people give it."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from .friends import CODE_DIGITS
from .problems import BadInput, Problem

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}


class ClubLink(NamedTuple):
    address: str
    """As a browser would give it for its origin."""
    code: str = ""
    """A table's."""
    invitation: str = ""

    def __str__(self) -> str:
        digits = self.code or self.invitation
        return f"{self.address}/#{digits}" if digits else self.address


def read_club_link(given: str) -> ClubLink:
    """A name alone means TLS."""
    text = given.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise BadInput(Problem.NOT_A_CLUB_LINK, given=given) from None
    plain = host.isprintable() and not set(parts.netloc) & set(" @\\")
    if not (host and plain and parts.scheme in _SCHEMES) or parts.path.strip("/") or parts.query:
        raise BadInput(Problem.NOT_A_CLUB_LINK, given=given)
    scheme, host = _SCHEMES[parts.scheme], f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"
    address, digits = f"{scheme}://{host}{suffix}", re.sub("[^0-9]", "", unquote(parts.fragment))
    return (
        ClubLink(address, code=digits) if len(digits) == CODE_DIGITS else ClubLink(address, invitation=digits)
    )
