"""Players for driving the engine. All but `at_random` always answer a position the same way."""

from ce_audio.engine import Draw, Phase


def at_random(actions, rng):
    # Not `choice`, whose results may change with the Python release.
    return actions[int(rng.random() * len(actions))]


def first(actions, rng):
    return actions[0]


def last_play(actions, rng):
    return [action for action in actions if action != Draw()][-1] if len(actions) > 1 else actions[0]


def hoarder(actions, rng):
    """Draws whenever allowed, which wears out the stock and the reshuffles."""
    return Draw() if Draw() in actions else actions[0]


def play_round(match, player, rng=None):
    """Yield the events of each move, and fail if the round will not end."""
    for _ in range(100_000):
        if match.phase in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            return
        yield match.apply(player(match.legal_actions(), rng))
    raise AssertionError(f"the round never ended: {match.seats} seats, {match.rules}")
