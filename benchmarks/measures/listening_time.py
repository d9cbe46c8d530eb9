"""How long one lap of a four-seat table takes to hear."""

import re
import statistics
import subprocess
from functools import cache

from ce_audio.audio import samples
from ce_audio.audio.playback import CUE_GAP
from ce_audio.audio.renderer import Renderer
from ce_audio.audio.style import Style, utterances
from ce_audio.engine import Drew, NameSuit, Phase, Played, RoundEnded, SuitNamed
from ce_audio.narration.nouns import card_name, suit_name
from tests.rigs.table import Seat

SEEDS = range(8)
STYLE = Style("", 200, 100)
_WAV_HEADER = 44


@cache
def _untouched(text):
    """Seconds as espeak-ng speaks it, with its own pauses."""
    wav = subprocess.run(
        ["espeak-ng", "-s", str(STYLE.rate), "--stdout", text], capture_output=True, check=True
    ).stdout
    return (len(wav) - _WAV_HEADER) / 2 / samples.RATE


def _as_played(renderer, text, cues=()):
    """Cues take time only where they have no words to lie under."""
    if not text:
        return sum(samples.seconds(samples.cue(cue, 100, 0)) for cue in cues) + CUE_GAP
    clips = (renderer.render(part).result() for part in utterances(text, STYLE))
    return sum(len(clip) / 2 / samples.RATE + STYLE.pause for clip in clips)


def _reference(events, view, names):
    """The usual audio card game: each move in full, a notice of the turn, and the whole hand."""
    sentences = []
    for event in events:
        who, s = names[getattr(event, "seat", 0)], "s" * bool(getattr(event, "seat", 0))
        if isinstance(event, Played):
            sentences.append(f"{who} play{s} {card_name(event.card)}.")
        elif isinstance(event, Drew):
            sentences.append(f"{who} draw{s}.")
        elif isinstance(event, SuitNamed):
            sentences.append(f"{who} name{s} {suit_name(event.suit)}.")
    return " ".join([*sentences, "Your turn.", ", ".join(map(card_name, view.hand)) + "."])


def _laps(verbosity):
    """Each whole lap, from the player's move to their next turn line, with its reference."""
    for seed in SEEDS:
        seat = Seat(seed=seed, verbosity=verbosity)
        while not seat.finished:
            before, whole = seat.view, seat.viewpoint.in_play and not seat.viewpoint.awaits_suit
            seat.move()
            if whole and seat.viewpoint.in_play and not seat.viewpoint.awaits_suit:
                view = seat.view
                yield (
                    seat.messages,
                    _reference(view.history[len(before.history) :], view, seat.viewpoint.setup.names),
                )


def laps():
    renderer = Renderer(print)
    try:
        for verbosity in ("swift", "terse", "normal"):
            rows = []
            for messages, reference in _laps(verbosity):
                told = [(re.sub(r" Cards: .*", "", message.text), message.cues) for message in messages]
                played = sum(_as_played(renderer, text, cues) for text, cues in told)
                words = _untouched(" ".join(text for text, _ in told if text))
                rows.append((played, words, _untouched(reference), _as_played(renderer, reference)))
            played, words, reference, tightened = map(statistics.mean, zip(*rows, strict=True))
            yield (
                f"One lap, {verbosity}, over {len(rows)} laps: {played:.2f} s as played with cues,"
                f" {played / reference:.3f} of the reference's {reference:.2f} s."
                f" Words alone, with espeak-ng's own pauses: {words / reference:.2f}."
                f" With the reference's pauses shortened like the game's: {played / tightened:.2f}."
            )
    finally:
        renderer.close()


def matches():
    """Whole matches at the fastest pace, with a key only where one is asked for, and everything heard out."""
    renderer = Renderer(print)
    played = reference = keys = turns = 0
    try:
        for seed in SEEDS:
            seat = Seat(seed=seed, pace="fastest")
            while True:
                played += sum(_as_played(renderer, message.text, message.cues) for message in seat.messages)
                if seat.finished:
                    break
                keys += _one_key(seat)
            updates = seat.viewpoint.table.updates(0, 0)
            turns += sum(update.mover == 0 and not isinstance(update.action, NameSuit) for update in updates)
            reference += sum(map(_untouched, _whole_reference(updates, seat.viewpoint.setup.names)))
    finally:
        renderer.close()
    yield (
        f"A match at the fastest pace, over {len(SEEDS)}: {played / len(SEEDS):.0f} s,"
        f" {played / reference:.3f} of the reference's {reference / len(SEEDS):.0f} s."
        f" Keys a turn, with suits and deals: {keys / turns:.2f}, over {turns} turns."
    )


def _one_key(seat):
    """Gives the number of keys that it took."""
    if seat.client.screen.automatic:
        seat.client.carry_on()
        seat.told()
        return 0
    if seat.viewpoint.awaits_suit:
        seat("h")
    else:
        seat("pick 1" if seat.viewpoint.in_play else "next")
    return 1


def _whole_reference(updates, names):
    """Its laps, and for each round only the winner and the scores."""
    events = []
    for update in updates:
        events += update.events
        view = update.view
        if ended := [event for event in update.events if isinstance(event, RoundEnded)]:
            scores = ", ".join(f"{name} {score}" for name, score in zip(names, view.scores, strict=True))
            moves = _reference(events, view, names).rpartition("Your turn.")[0]
            yield f"{moves}{names[ended[0].winner]} wins. {scores}."
        elif view.turn == 0 and view.phase is Phase.PLAY:
            yield _reference(events, view, names)
        else:
            continue
        events = []
