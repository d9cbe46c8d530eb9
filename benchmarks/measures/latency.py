"""How soon sound starts and stops, beside espeak-ng started cold."""

import compileall
import subprocess
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from benchmarks.measures.bench import next_move, off_the_beat, room, spread, twin_of
from ce_audio.audio import samples
from ce_audio.audio.player_worker import REST_SECONDS
from tests.rigs.sound_card import wait_until
from tests.rigs.terminal import DOWN, ESCAPE, RIGHT, UP, terminal

TRIALS = 30
PHRASE = "Your hand, 5 cards. Clubs: king. Diamonds: 3. Hearts: 7, queen. Wild: 8 of spades."


def keys():
    for player, level in (("pygame", "normal"), ("pygame", "hard"), ("simpleaudio", "normal")):
        starts, stops = _key_trials(player, level)
        yield f"With {player} and {level} opponents."
        yield f"Key to first sound, all keys: {spread([t for times in starts.values() for t in times])}."
        yield from (f"Key to first sound, {kind}: {spread(times)}." for kind, times in starts.items())
        yield from (f"Key to silence, {kind}: {spread(times)}." for kind, times in stops.items())


def _key_trials(player, level):
    starts, stops = defaultdict(list), defaultdict(list)
    twin = twin_of(1, level=level)
    flags = ("--output", "voice", "--seed", 1, "--target", 100_000, "--player", player, "--level", level)
    with room() as (env, ear), terminal(*flags, env=env) as game:
        game.ready()
        ear.time_to_sound()

        def trial(kind, typed, last_key):
            ear.time_to_silence(partial(game.send, typed or ESCAPE), quiet=0.35)
            off_the_beat()
            starts[kind].append(ear.time_to_sound(partial(game.send, last_key)))

        for number in range(TRIALS):
            trial("an arrow", "", RIGHT)
            if number % 3 == 0:
                ear.time_to_silence(quiet=REST_SECONDS + 0.5)
                trial("an arrow after the device has rested", "", RIGHT)
            trial("a usual question", "hptcs"[number % 5], "\r")
            trial("words not yet rendered", f"set width {21 + number}", "\r")
            trial("a move", next_move(twin), "\r")
            time.sleep(0.5)
            off_the_beat()
            kind, key = ("Escape", ESCAPE) if number % 2 else ("another key", "\x07")
            stops[kind].append(ear.time_to_silence(partial(game.send, key), quiet=0.35))
    return starts, stops


def menus():
    starts = []
    with room() as (env, ear), terminal("--output", "voice", "--seed", 1, env=env) as game:
        game.ready()
        ear.time_to_sound()
        game.send("o\r")
        for key in ([DOWN] * 8 + [UP] * 8) * 2:
            # The item is heard out, as it would be by someone looking for one.
            ear.time_to_silence(quiet=0.35)
            off_the_beat()
            starts.append(ear.time_to_sound(partial(game.send, key)))
    yield f"Key to first sound, an arrow in a menu: {spread(starts)}."


def baselines():
    starts, stops = [], []
    with room() as (env, ear):
        for _ in range(TRIALS):
            off_the_beat()
            began = time.monotonic()
            with subprocess.Popen(["espeak-ng", "-s", "200", PHRASE], env=env) as espeak:
                starts.append(wait_until(partial(_speech_begins, ear, began), "no speech") - began)
                time.sleep(0.3)
                stops.append(ear.time_to_silence(espeak.kill))
    yield f"espeak-ng started cold, to first sound: {spread(starts)}."
    yield f"espeak-ng started cold, to silence: {spread(stops)}."


def gaps():
    for level in ("normal", "hard"):
        twin, silences = twin_of(2, level=level), []
        flags = ("--output", "voice", "--seed", 2, "--target", 100_000, "--level", level)
        with room() as (env, ear), terminal(*flags, env=env) as game:
            ear.time_to_sound()
            ear.time_to_silence()
            for _ in range(8):
                since = time.monotonic()
                ear.time_to_silence(partial(game.send, next_move(twin) + "\r"), quiet=1)
                silences += ear.silences(since)
        yield f"Longest silence within 8 laps told, {level} opponents: {1000 * max(silences):.0f} ms."


def launch():
    lines, speech = [], []
    compileall.compile_dir(Path(samples.__file__).parents[1], quiet=1)  # As installing does.
    with room() as (env, ear):
        for _ in range(10):
            start = time.monotonic()
            with terminal("--output", "voice", "--new", env=env) as game:
                game.expect("\n")
                lines.append(time.monotonic() - start)
                speech.append(wait_until(partial(_speech_begins, ear, start), "no speech") - start)
            ear.time_to_silence(quiet=0.3)
    yield f"Launch to first line: {spread(lines)}."
    yield f"Launch to first speech: {spread(speech)}."


def _speech_begins(ear, since):
    return next((block.time for block in ear.blocks(since) if block.loud), None)
