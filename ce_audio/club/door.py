"""A club's door. A key is signed and not stored, so a stranger who gives no name costs the file nothing."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Callable

from ce_audio.narration import club as words
from ce_audio.narration.web import TOO_MANY_GUESSES
from ce_audio.options.friends import CODE_DIGITS
from ce_audio.web.door import Caller, NotAdmitted

from .club import Club

_MOST_LINKS = 1000


class ClubDoor:
    def __init__(self, club: Club, *, closed: bool) -> None:
        self.takes_codes = closed
        self.cookie = f"ce-audio-{_digest(club.file.secret)[:8]}"
        self.on_link: Callable[[str], None] = lambda visitor: None
        self._club = club
        self._links: dict[str, str] = {}

    def identify(self, caller: Caller) -> str | None:
        if player := self._club.file.player_at(_digest(caller.key)):
            return None if player.banned else player.id
        stem = caller.key.partition(".")[0]
        return _digest(caller.key) if _digest(self._key(stem)) == _digest(caller.key) else None

    def admit(self, caller: Caller, secret: str) -> str:
        """`secret` is the club's invitation, a table's code from a link, or nothing."""
        digits, player = re.sub(r"[\s-]", "", secret), self._club.file.player_at(_digest(caller.key))
        if player and player.banned:
            raise NotAdmitted(words.BANNED)
        is_link = len(digits) == CODE_DIGITS and digits.isascii() and digits.isdecimal()
        if not self.identify(caller):
            if self.takes_codes:
                self._check(caller, "" if is_link else digits)
            caller = caller._replace(key=self._key(secrets.token_urlsafe(24)))
        if is_link and (visitor := self.identify(caller)):
            self._links = dict([*self._links.items(), (visitor, digits)][-_MOST_LINKS:])
            self.on_link(visitor)
        return caller.key

    def take_link(self, visitor: str) -> str:
        """The code of the table whose link they have just opened, if any."""
        return self._links.pop(visitor, "")

    def _check(self, caller: Caller, given: str) -> None:
        guesses = self._club.allowances.guesses[caller.address]
        if not given:
            raise NotAdmitted(words.CLOSED)
        if guesses.empty:
            raise NotAdmitted(TOO_MANY_GUESSES)
        if _digest(given) != _digest(self._club.file.invitation):
            guesses.take()
            raise NotAdmitted(words.WRONG_INVITATION)

    def _key(self, stem: str) -> str:
        """One that has not been given a name dies with the invitation that it came by."""
        file = self._club.file
        signed = f"{stem} {file.invitation if self.takes_codes else ''}".encode(errors="replace")
        return f"{stem}.{hmac.new(file.secret.encode(), signed, 'sha256').hexdigest()[:32]}"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]
