"""Sorts what a client tells a page: what is said, what is shown, and what is kept for a page that was away."""

import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ce_audio.client.state import Position, ScreenState
from ce_audio.narration import hand, menus, results, rules
from ce_audio.narration.message import About, Message
from ce_audio.narration.wording import Wording
from ce_audio.options.settings import Settings

from .data import Data, message_data, table_data

MOST_KEPT = 120
_PROMPTS = (About.TURN, About.WAITING, About.NEXT_ROUND, About.REMATCH, About.QUESTION)
_ENDINGS = ("round-over", "match-over")


class News:
    def __init__(self) -> None:
        self.id = secrets.token_hex(4)
        """Tells a page whether the numbers that it knows are still good."""
        self.count = 0
        self.notes: list[Message] = []
        """The latest answer, which stays in sight until there is another."""
        self.moves: list[Message] = []
        """The latest moves."""
        self._kept: deque[Data] = deque(maxlen=MOST_KEPT)
        self._moves_told: int | None = None
        self._serial = 0

    def take_in(
        self, told: Sequence[Message], screen: ScreenState, settings: Settings, *, asked: bool
    ) -> None:
        """What the table shows anyway is put in a note only if it was `asked` for."""
        position, messages = screen.position, list(_for_a_page(told, screen))
        # Moves that are only being repeated are an answer like any other.
        moved = not position or position.moves != self._moves_told
        moves = [message for message in messages if message.of_move and moved]
        shown = {screen.prompt, screen.title, f"{screen.title}."}
        if position and (moved or not asked):
            shown |= _in_plain_sight(position, settings)
        notes = [
            message
            for message in messages
            if message not in moves and message.event not in _PROMPTS and message.text not in shown
        ]
        if messages or screen.serial != self._serial:
            self.notes = [note for note in notes if note.text and not (note.private and moves)]
        if moves or (position and moved):
            self.moves = moves
        self._serial, self._moves_told = screen.serial, position.moves if position else self._moves_told
        for message in messages:
            self._keep(message, is_move=message in moves, is_note=message in notes and not screen.depth)

    def since(self, count: int) -> list[Data]:
        return list(self._kept)[max(0, len(self._kept) - (self.count - count)) :]

    def log(self, count: int) -> list[Data]:
        """Up to that message."""
        earlier = list(self._kept)[: max(0, len(self._kept) - (self.count - count))]
        return [{**each, "table": None} for each in earlier if each.get("logged")]

    def forget_private(self) -> None:
        self.notes = [note for note in self.notes if not note.private]
        for each in self._kept:
            if each.get("private"):
                each["message"] = ""

    @property
    def ending(self) -> list[Message]:
        return [message for message in self.moves if message.event in _ENDINGS]

    def _keep(self, message: Message, *, is_move: bool, is_note: bool) -> None:
        data = message_data(message)
        if is_move and message.after:
            data["table"] = {**table_data(message.after), "counts": message.after.counts}
        passing = message.private or message.of_move or message.fleeting or message.event == About.REFUSAL
        if is_move or (is_note and not passing):
            data["logged"] = True
        self._kept.append(data)
        self.count += 1


def wording_at(position: Position, settings: Settings) -> Wording:
    return replace(Wording.of(settings), names=position.names, here=position.here)


def _for_a_page(told: Sequence[Message], screen: ScreenState) -> Iterator[Message]:
    """The focus goes to each new heading and stays on each field, so those are heard already."""
    for message in told:
        text = message.without_keys or message.text
        if message.event == About.SCREEN or (message.event == About.QUESTION and screen.depth):
            continue
        if message.event == About.CHANGED and (item := screen.item(message.item)):
            text = text.removeprefix(menus.item_text(item.label, item.value)).strip()
        if text or message.cues:
            yield replace(message, text=text, without_keys="")


def _in_plain_sight(position: Position, settings: Settings) -> set[str]:
    wording, view = wording_at(position, settings), position.view
    shown = {results.score_line(wording, view), rules.NAME(rules=position.rules)}
    return shown | {hand.whole(wording, view)} if view.hand and wording.you is not None else shown
