"""What has been said, for `repeat`, `log` and the review keys. Moves are worded when they are asked for."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ce_audio.narration.message import Message

LONGEST = 500
Telling = Callable[[], Sequence[Message]]


@dataclass(slots=True)
class _Entry:
    number: int
    tell: Telling
    news: bool
    owner: int | None

    def messages(self) -> list[Message]:
        return [replace(message, alert=False, aloud=False) for message in self.tell() if not message.fleeting]


class Log:
    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=LONGEST)
        self._count = 0
        self._moved: dict[int, int] = {}
        self._dealt = 0
        self._back = 0

    def add(self, tell: Telling, *, news: bool = False, owner: int | None = None) -> None:
        """`news` is retold by `repeat`. An entry with an `owner` is retold to that seat alone."""
        self._count += 1
        self._entries.append(_Entry(self._count, tell, news, owner))
        self._back = 0

    def mark(self, seat: int | None) -> None:
        """Note that `seat` is making a move. None is a deal, which everyone hears from the start."""
        if seat is None:
            self._dealt = self._count
        else:
            self._moved[seat] = self._count

    def news(self, seat: int | None) -> list[Message]:
        """Since the seat's last move; for nobody in particular, since the latest move made here."""
        moved = max(self._moved.values(), default=0) if seat is None else self._moved.get(seat, 0)
        start = max(moved, self._dealt)
        entries = (entry for entry in self._visible(seat) if entry.news and entry.number > start)
        return [message for entry in entries for message in entry.messages()]

    def result(self) -> list[Message]:
        """The winner and the scores of a round that has just ended."""
        return [replace(message, cues=()) for message in self.news(None) if message.stop]

    def last(self, count: int, seat: int | None) -> list[Message]:
        return list(islice(self._newest_first(seat), min(count, LONGEST)))[::-1]

    def review(self, step: int, seat: int | None) -> Message | None:
        """Go one message older (1) or newer (-1). None at either end."""
        back = self._back + step
        message = next(islice(self._newest_first(seat), back - 1, None), None) if back > 0 else None
        if message is None:
            return None
        self._back = back
        return Message(message.text)

    def _newest_first(self, seat: int | None) -> Iterator[Message]:
        return (message for entry in reversed(self._visible(seat)) for message in reversed(entry.messages()))

    def _visible(self, seat: int | None) -> list[_Entry]:
        return [entry for entry in self._entries if entry.owner in (None, seat)]
