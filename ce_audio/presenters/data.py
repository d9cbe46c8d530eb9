"""Messages and screens as JSON, for programs and for the page. `docs/programs.md` describes every field."""

import json
from collections.abc import Iterator
from typing import Any

from ce_audio.client.client import Client
from ce_audio.client.state import Field, Item, Position, ScreenState, option_id
from ce_audio.engine import Card, EffectKind, View
from ce_audio.narration import nouns
from ce_audio.narration.braille import NO_BREAK
from ce_audio.narration.message import Message
from ce_audio.options.settings import Settings

from .lines import LinePresenter
from .presenter import in_own_language

Data = dict[str, Any]
DISCARDS_SHOWN = 3


class JsonPresenter(LinePresenter):
    """Each message that it gives is one line of JSON."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._screen_due = True

    @property
    def settings(self) -> Settings:
        """Nothing may speak these lines, or fit them to a display."""
        return self.client.settings.changed({"output": "text", "verbosity": "normal"})

    def type(self, text: str) -> None:
        self._screen_due = True
        super().type(text)

    def take(self) -> list[Message]:
        lines = super().take()
        self._screen_due = self._screen_due or bool(lines)
        if self._screen_due and not (self.busy or self.client.over):
            self._screen_due = False
            lines.append(self._screen_line())
        return lines

    def lay_out(self, message: Message) -> Iterator[Message]:
        yield Message(json_line(message_data(message)))

    @in_own_language
    def _screen_line(self) -> Message:
        return Message(json_line(screen_data(self.client.screen)))


def message_data(message: Message) -> Data:
    return _given(
        message=message.without_keys or message.text,
        event=message.event or None,
        seat=message.seat,
        card=message.card and nouns.card_id(message.card),
        item=message.item or None,
        cues=list(message.cues),
        pan=message.pan or None,
        language=message.language,
        private=message.private or None,
    )


def screen_data(screen: ScreenState) -> Data:
    view = screen.position.view if screen.position else None
    return _given(
        screen=screen.id,
        asks=screen.asks,
        title=screen.title,
        prompt=screen.prompt,
        items=[_item(item, view) for item in screen.items],
        focus=screen.items[screen.focus].id if 0 < screen.focus < len(screen.items) else None,
        position=screen.position and _position(screen.position),
        offered=list(map(nouns.suit_id, screen.offered)) or None,
        waiting=screen.waiting,
        depth=screen.depth,
    )


def _item(item: Item, view: View | None) -> Data:
    return _given(
        id=item.id,
        label=item.label,
        enabled=item.enabled and bool(item.does or item.field),
        move=item.move,
        pick=item.pick or None,
        value=item.value or None,
        description=item.description or None,
        help=item.help and item.help(),
        card=item.card and _card(item.card, item.wild, view),
        cues=list(item.cues) or None,
        suit=None if item.suit is None else nouns.suit_id(item.suit),
        field=item.field and _field(item.field),
        opens=bool(item.field and item.does) or None,
    )


def _field(field: Field) -> Data:
    options = [{"id": id, "label": field.name_of(value)} for id, value in field.options.items()]
    return {
        "chosen": option_id(field.value),
        "options": options,
        "typed": bool(field.read),
        "steps": field.steps,
    }


def _card(card: Card, wild: bool, view: View | None) -> Data:
    effects = view.rules.effects(card) if view else ()
    others = [str(each) for each in effects if each.kind not in (EffectKind.PLAIN, EffectKind.WILD)]
    return _given(
        id=nouns.card_id(card),
        label=nouns.card_name(card),
        rank=nouns.rank_code(card.rank),
        suit=None if card.is_joker else nouns.suit_id(card.suit),
        wild=wild,
        effect=", ".join(others) or None,
    )


def _position(position: Position) -> Data:
    view = position.view
    players = [
        {"name": name, "cards": view.counts[seat], "score": view.scores[seat], "here": seat in position.here}
        for seat, name in enumerate(position.names)
    ]
    return {"round": view.round, "players": players, **table_data(view)}


def table_data(view: View) -> Data:
    """What lies in the middle of the table, for all to see."""
    return {
        "turn": view.turn,
        "clockwise": view.clockwise,
        "top": _card(view.top, view.top_wild, view),
        "beneath": [_card(card, False, view) for card in view.discards[-DISCARDS_SHOWN:-1]],
        "suit": None if view.any_card_follows or view.demand else nouns.suit_id(view.suit),
        "penalty": view.penalty,
        "stock": view.stock,
    } | _given(
        skips=view.skips or None,
        demand=view.demand and nouns.rank_id(view.demand),
        out=list(view.out) or None,
    )


def _given(**fields: object) -> Data:
    return {name: value for name, value in fields.items() if value is not None}


def json_line(data: Data) -> str:
    return json.dumps(data, ensure_ascii=False).replace(NO_BREAK, " ")
