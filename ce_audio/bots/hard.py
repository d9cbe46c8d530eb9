"""The `hard` level: every move is weighed by a small network trained in self-play."""

from random import Random

from ce_audio.engine import Action, Draw, Rules, View

from .casual import merit
from .moves import Move, moves


def hard(view: View, rng: Random) -> Action:
    options = moves(view)
    if len(options) < 2:
        return options[0] if options else Draw()
    return next(iter(weigh(view)))


def weigh(view: View) -> dict[Move, float]:
    """Every move, best first, with how far it falls short of the best, in log odds."""
    # Imported here because numpy would double the time that the game takes to start.
    from .learned.judge import preferences

    options = moves(view)
    # Rounded so that equal moves stay equal, whatever order a processor adds in.
    if view.rules.as_data().keys() == Rules().as_data().keys():
        likings = [round(liking, 3) for liking in preferences(view, options)]
    else:
        likings = [min(merit(view, move), 1e6) / 10 for move in options]
    ranked = sorted(zip(options, likings, strict=True), key=lambda pair: -pair[1])
    return {move: ranked[0][1] - liking for move, liking in ranked}
