"""Synthetic speech for the tests, and a way to say it into the private sound card."""

import subprocess
import wave
import zlib

import numpy as np

from ce_audio.listening import recording
from ce_audio.listening.samples import RATE


def recorded(text, folder, voice="rms"):
    file = folder / f"{voice}-{zlib.crc32(text.encode())}.wav"
    subprocess.run(["flite", "-voice", voice, "-o", file, "-t", text], check=True)
    return file


def spoken(text, folder):
    return recording.read(recorded(text, folder))


def quiet(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def word(seconds=0.4):
    return (0.2 * np.sin(np.arange(int(seconds * RATE)) * 0.2)).astype(np.float32)


def hiss(seconds, level):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


def saved(sound, file):
    with wave.open(str(file), "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((sound * 32767).astype("<i2").tobytes())
    return file


def play(env, file):
    """Into the microphone, returning when it is over."""
    subprocess.run(["paplay", "--device=mouth", file], env=env, check=True)


def microphone_is_open(env):
    streams = subprocess.run(["pactl", "list", "source-outputs"], env=env, capture_output=True, text=True)
    return '"ce-audio"' in streams.stdout
