import pytest

from tests.rigs.sound_card import sound_card


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the real settings and matches."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CE_AUDIO_HOME", str(folder))
    return folder


@pytest.fixture
def card(home):
    """The environment of a machine with a sound card and a microphone."""
    with sound_card() as env:
        yield env
