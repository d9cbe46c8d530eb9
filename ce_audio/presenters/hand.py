"""What the arrows do in a match."""

from collections.abc import Callable, Sequence

from ce_audio.client.state import Asks, Item, Key, ScreenState

_BACKWARDS = (Key.LEFT, Key.UP, Key.END, Key.PAGE_UP, Key.BACK_TAB)


def is_choosing(screen: ScreenState) -> bool:
    return screen.asks in (Asks.MOVE, Asks.PLAY_OR_NOT)


def reached_by(key: Key, screen: ScreenState, focus: Item | None) -> Item | None:
    """None if there is nothing further that way."""
    items, step = screen.items, -1 if key in _BACKWARDS else 1
    if key in (Key.UP, Key.DOWN):
        # They go round, so that the menu is never out of reach. A suit or a rank that is asked for keeps them.
        return next_item(
            items, focus, step, lambda item: not item.card or screen.asks not in (Asks.SUIT, Asks.RANK)
        )
    if key in (Key.TAB, Key.BACK_TAB):
        picking = is_choosing(screen) or any(item.pick for item in items)
        in_order = sorted(items, key=lambda item: item.pick)
        return next_item(in_order, focus, step, lambda item: bool(item.pick if picking else item.card))
    cards = [item for item in items if item.card]
    if key in (Key.HOME, Key.END) or focus not in cards:
        focus = None
    if key in (Key.PAGE_UP, Key.PAGE_DOWN):
        groups = sorted(set(map(_group, cards)))[::step]
        onward = groups[groups.index(_group(focus)) + 1 :] if focus else groups
        return next((card for card in cards if [_group(card)] == onward[:1]), None)
    onward_cards = cards[::step][cards[::step].index(focus) + 1 :] if focus else cards[::step]
    return next(iter(onward_cards), None)


def next_item(
    items: Sequence[Item], focus: Item | None, step: int, wanted: Callable[[Item], bool] = bool
) -> Item | None:
    """Going round. From nowhere, the first or the last."""
    ordered = list(items)[::step]
    start = ordered.index(focus) + 1 if focus else 0
    return next(filter(wanted, ordered[start:] + ordered[:start]), None)


def _group(item: Item) -> tuple[bool, int]:
    """By suit, whatever the order of the hand. Wilds count as the last suit."""
    return (False, item.card.suit) if item.card and not item.wild else (True, 0)
