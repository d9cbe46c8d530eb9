"""What the arrows do in a match."""

from collections.abc import Sequence

from ce_audio.engine import Card, View
from ce_audio.narration import hand, turn
from ce_audio.narration.phrase import capital, sentences
from ce_audio.narration.wording import Wording

from .cursor import Cursor
from .screens.screen import Item, Key

Row = Card | Item
_BACKWARDS = (Key.LEFT, Key.UP, Key.END, Key.PAGE_UP, Key.BACK_TAB)


def browse(
    cursor: Cursor[Row], key: Key, rows: Sequence[Row], wording: Wording, view: View, *, choosing: bool
) -> str:
    """Move, and give what is to be said. Whether a card fits is told only while the player is `choosing` one."""
    step = -1 if key in _BACKWARDS else 1
    cards = [row for row in rows if isinstance(row, Card)]
    if key in (Key.HOME, Key.END):
        cursor.clear()
    if key in (Key.UP, Key.DOWN):
        # They go round, so that the menu is never out of reach. While a suit is asked for, they keep to the suits.
        moved = cursor.move(
            rows, step, lambda row: choosing or isinstance(row, Item) or not view.legal_actions, wrap=True
        )
    elif not cards:
        return wording.say(hand.EMPTY)
    elif key in (Key.TAB, Key.BACK_TAB):
        moved = cursor.move(rows, step, lambda row: row in (view.playable if choosing else cards), wrap=True)
        if not moved:
            return turn.playable(wording, view)
    elif key in (Key.PAGE_UP, Key.PAGE_DOWN):
        moved = _to_another_suit(cursor, rows, cards, view, step)
    else:
        if isinstance(cursor.focus, Item):
            cursor.clear()
        moved = cursor.move(rows, step, lambda row: isinstance(row, Card))
    told = describe(cursor.focus or rows[0], wording, view, choosing=choosing)
    return told if moved else sentences(wording.say(hand.NO_MORE), told)


def describe(row: Row, wording: Wording, view: View, *, choosing: bool) -> str:
    return (
        hand.browsed(wording, view, row, choosing=choosing)
        if isinstance(row, Card)
        else f"{capital(row.label)}."
    )


def _to_another_suit(
    cursor: Cursor[Row], rows: Sequence[Row], cards: Sequence[Card], view: View, step: int
) -> bool:
    """To the first card of the next suit held, whatever the order of the hand. Wilds count as the last suit."""

    def group(card: Card) -> tuple[bool, int]:
        return (True, 0) if view.is_wild(card) else (False, card.suit)

    groups = sorted(set(map(group, cards)))[::step]
    if isinstance(cursor.focus, Card):
        groups = groups[groups.index(group(cursor.focus)) + 1 :]
    if not groups:
        return False
    cursor.clear()
    return cursor.move(rows, 1, lambda row: isinstance(row, Card) and group(row) == groups[0])
