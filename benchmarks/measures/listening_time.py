"""How long one lap of a four-seat table takes to hear."""

import re
import statistics
import subprocess
from functools import cache

from ce_audio.audio import samples
from ce_audio.audio.playback import CUE_GAP
from ce_audio.audio.renderer import Renderer
from ce_audio.audio.style import Style, utterances
from ce_audio.engine import Drew, Played, SuitNamed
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
    speech = sum(
        len(renderer.render(part).result()) / 2 / samples.RATE + STYLE.pause
        for part in utterances(text, STYLE)
    )
    # A cue takes the place of the pause before it.
    saved = STYLE.pause - CUE_GAP if cues else 0
    return speech + sum(samples.seconds(samples.cue(cue, 100, 0)) + CUE_GAP for cue in cues) - saved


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
        for verbosity in ("terse", "normal"):
            rows = []
            for messages, reference in _laps(verbosity):
                told = [(re.sub(r" Cards: .*", "", message.text), message.cues) for message in messages]
                played = sum(_as_played(renderer, text, cues) for text, cues in told)
                words = _untouched(" ".join(text for text, _ in told))
                rows.append((played, words, _untouched(reference), _as_played(renderer, reference)))
            played, words, reference, tightened = map(statistics.mean, zip(*rows, strict=True))
            yield (
                f"One lap, {verbosity}, over {len(rows)} laps: {played:.2f} s as played with cues,"
                f" {played / reference:.2f} of the reference's {reference:.2f} s."
                f" Words alone, with espeak-ng's own pauses: {words / reference:.2f}."
                f" With the reference's pauses shortened like the game's: {played / tightened:.2f}."
            )
    finally:
        renderer.close()
