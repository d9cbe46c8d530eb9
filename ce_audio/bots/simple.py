"""The baselines that other players are measured against."""

from random import Random

from ce_audio.engine import Action, Draw, NameSuit, Phase, Play, Suit, View

from .moves import best_demand, fits_anything


def at_random(view: View, rng: Random) -> Action:
    return rng.choice(view.legal_actions)


def plain(view: View, rng: Random) -> Action:
    """The costliest card that fits, a wild only when nothing else does, and the longest suit."""
    ordinary = [card for card in view.hand if not fits_anything(view, card)]
    longest = max(Suit, key=lambda suit: sum(card.suit == suit for card in ordinary))
    if view.phase is Phase.NAME_SUIT:
        return NameSuit(longest)
    if view.may_demand:
        return best_demand(view)
    if not view.playable:
        return Draw()
    card = max(view.playable, key=lambda card: (card in ordinary, view.value(card)))
    names_suit = view.is_wild(card) and len(view.hand) > 1
    play = Play(card, longest if names_suit else None)
    return play if play in view.legal_actions else Play(card, play.suit, last=True)
