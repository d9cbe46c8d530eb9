import ctypes
from types import SimpleNamespace

import pytest

from ce_audio import installation
from ce_audio.audio import readers
from ce_audio.narration import sound
from ce_audio.narration.sound import SoundFault


@pytest.fixture
def remedies(monkeypatch):
    def on(platform, *, download=False, tool="apt-get", language="en"):
        system = SimpleNamespace(platform=platform, frozen=download)
        monkeypatch.setattr(sound, "sys", system)
        monkeypatch.setattr(installation, "sys", system)
        monkeypatch.setattr(installation, "shutil", SimpleNamespace(which=lambda name: name == tool))
        return {fault: sound.during_play(fault, language) for fault in SoundFault}

    return on


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_every_fault_has_words_of_its_own_and_a_download_never_hears_of_pip(remedies, platform):
    texts = remedies(platform, download=True).values()
    assert len(set(texts)) == len(SoundFault)
    assert not [text for text in texts if "pip " in text or "play.py" in text or "{" in text]
    assert "pip install" in remedies(platform)[SoundFault.NO_BRIDGE_LIBRARY]


def test_a_missing_engine_names_the_package_or_the_setting(remedies):
    assert remedies("linux", tool="dnf")[SoundFault.NO_ENGINE].endswith("run sudo dnf install espeak-ng.")
    assert "espeak-ng package" in remedies("linux", tool="nix", download=True)[SoundFault.NO_ENGINE]
    assert "Time and language" in remedies("win32")[SoundFault.NO_ENGINE]


def test_a_language_with_no_voice_is_named_in_english(remedies):
    text = remedies("win32", language="ru")[SoundFault.NO_VOICE_FOR_LANGUAGE]
    assert text.startswith("No Russian voice is installed")
    assert text.endswith("type set language en.")


@pytest.mark.parametrize(
    ("window", "reader"),
    [
        (("wxWindowClassNR", "NVDA"), "NVDA"),
        (("JFWUI2", "JAWS"), "JAWS"),
        (("wxWindowClassNR", "Audacity"), None),
    ],
)
def test_a_reader_is_known_by_its_window(monkeypatch, window, reader):
    def find_window(window_class, title):
        return window_class == window[0] and title in (None, window[1])

    monkeypatch.setattr(readers, "sys", SimpleNamespace(platform="win32"))
    windows = SimpleNamespace(user32=SimpleNamespace(FindWindowW=find_window))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    assert readers.running_reader() == reader
