"""The `hard` level: it searches its own turn, and a small network weighs each way to end it."""

from random import Random

from ce_audio.engine import Action, Draw, Rules, View

from .casual import merit
from .plans import Plan, plans


def hard(view: View, rng: Random) -> Action:
    return next((plan.action for plan in weigh(view)), Draw())


def weigh(view: View) -> dict[Plan, float]:
    """The best plan for each action, best first, with how far it falls short of the best, in log odds."""
    familiar = view.rules.as_data().keys() == Rules().as_data().keys()
    options = plans(view, further_turns=not familiar)
    if len(options) < 2:
        return dict.fromkeys(options, 0.0)
    # Imported here because numpy would double the time that the game takes to start.
    from .learned.judge import preferences

    # Rounded so that equal moves stay equal, whatever order a processor adds in.
    if familiar:
        likings = [round(liking, 3) for liking in preferences(view, [plan.action for plan in options])]  # type: ignore[misc]
    else:
        likings = [max(min(merit(view, p.action), 1e6), -1e4) / 10 + len(p.cards) for p in options]
    ranked = sorted(zip(options, likings, strict=True), key=lambda pair: -pair[1])
    best: dict[Action, tuple[Plan, float]] = {}
    for plan, liking in ranked:
        best.setdefault(plan.action, (plan, ranked[0][1] - liking))
    return dict(best.values())
