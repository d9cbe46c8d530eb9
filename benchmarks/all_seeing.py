"""How much a player who sees every hand wins against `plain`. It does not see the order of the stock."""

import argparse
from random import Random

from ce_audio.bots.levels import BOTS
from ce_audio.bots.playouts import play_out
from ce_audio.bots.tournament import interval
from ce_audio.engine import Match, Rules
from ce_audio.engine.round import Round

STOCKS = 40


def all_seeing(match, rng):
    view = match.view(match.turn)
    at = Round.seen_from(view)
    at.hands = [list(match.view(seat).hand) for seat in range(match.seats)]
    at.piles.stock, at.piles.shuffle = match._round.piles.stock[:], rng.shuffle
    worth = dict.fromkeys(view.legal_actions, 0)
    for _ in range(STOCKS):
        rng.shuffle(at.piles.stock)
        for action in worth:
            worth[action] += play_out(view, at, [action])[0]
    return max(worth, key=worth.get)


def share_won(seats, number):
    match, dice, own = (
        Match(Rules(), seats, Random(f"cards 2026 {number}").shuffle),
        Random(number),
        number % seats,
    )
    while not match.winners:
        if len(legal := match.legal_actions()) == 1:
            match.apply(legal[0])
        else:
            match.apply(
                all_seeing(match, dice) if match.turn == own else BOTS["plain"](match.view(match.turn), dice)
            )
    return (own in match.winners) / len(match.winners)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches
    for seats in (2, 4):
        won = sum(share_won(seats, number) for number in range(matches)) / matches
        low, high = interval(won, matches)
        print(f"{seats} seats: {won:.1%} of {matches} matches ({low:.1%} to {high:.1%}).", flush=True)


if __name__ == "__main__":
    main()
