"""Refuses a move from the mover's view alone, so that a guest is answered at once."""

from ce_audio.engine import Action, NextRound, Phase, View
from ce_audio.engine.round import Round


def check(view: View, action: Action) -> None:
    """Raises `IllegalAction`."""
    if not (isinstance(action, NextRound) and view.phase is Phase.ROUND_OVER):
        Round.seen_from(view).apply(action)
