"""The `hard` level: it searches its own turn, and a small network weighs each way to end it."""

from random import Random

from ce_audio.engine import Action, Draw, View

from .moves import is_family
from .plans import Plan, plans

GOES_OUT = 1000.0
"""The liking for a plan that empties the hand, which needs no weighing."""


def hard(view: View, rng: Random) -> Action:
    choices = [action for action in view.legal_actions if not isinstance(action, Draw)]
    if len(choices) < 2:
        return choices[0] if choices else Draw()
    return next(iter(weigh(view))).action


def weigh(view: View) -> dict[Plan, float]:
    """The best plan for each action, best first, with how far it falls short of the best, in log odds."""
    # The networks for the presets were trained to weigh one card, and what a further turn is worth.
    options = plans(view, further_turns=is_family(view.rules))
    if len(options) < 2:
        return dict.fromkeys(options, 0.0)
    # Imported here because numpy would double the time that the game takes to start.
    from .learned.judge import preferences

    # Rounded so that equal moves stay equal, whatever order a processor adds in.
    likings = [round(liking, 3) for liking in preferences(view, options)]
    likings = [liking if plan.left else GOES_OUT for plan, liking in zip(options, likings, strict=True)]
    ranked = sorted(zip(options, likings, strict=True), key=lambda pair: -pair[1])
    best: dict[Action, tuple[Plan, float]] = {}
    for plan, liking in ranked:
        best.setdefault(plan.action, (plan, ranked[0][1] - liking))
    return dict(best.values())
