"""The `hard` level: it searches its own turn, and a small network weighs each way to end it."""

from random import Random

from ce_audio.engine import Action, Draw, Drew, View

from .moves import prize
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
    options = plans(view)
    if len(options) < 2:
        return dict.fromkeys(options, 0.0)
    # Imported here because numpy would double the time that the game takes to start.
    from .learned.judge import preferences

    # Rounded so that equal moves stay equal, whatever order a processor adds in.
    likings = [round(liking, 3) for liking in preferences(view, options)]
    likings = [
        GOES_OUT + _bonus(view, plan) if plan.goes_out else liking
        for plan, liking in zip(options, likings, strict=True)
    ]
    ranked = sorted(zip(options, likings, strict=True), key=lambda pair: -pair[1])
    best: dict[Action, tuple[Plan, float]] = {}
    for plan, liking in ranked:
        best.setdefault(plan.action, (plan, ranked[0][1] - liking))
    return dict(best.values())


def _bonus(view: View, plan: Plan) -> float:
    """What going out this way is worth over any other, on the scale of a liking."""
    # Some rules make the next player pay for the last card.
    drawn = sum(event.count for event in plan.events if type(event) is Drew)
    return prize(view.rules, plan.top) / 10 + drawn / 2
