import json

import pytest

from ce_audio.narration.catalogues import use_language
from ce_audio.options.rule_file import using_rules_in
from tests.rigs.ear import listening
from tests.rigs.sound_card import sound_card

pytest_plugins = ["tests.rigs.download", "tests.rigs.selection", "tests.rigs.surroundings"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the real settings and matches."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CE_AUDIO_HOME", str(folder))
    with using_rules_in(folder / "rules"):
        yield folder


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    use_language("en")


@pytest.fixture
def card(home):
    """The environment of a machine with a sound card and a microphone."""
    with sound_card() as env:
        yield env


@pytest.fixture
def deal_file(tmp_path):
    """Writes a deal, and gives the flags that play it."""

    def write(*hands, starter="7c", stock=""):
        path = tmp_path / "deal.toml"
        path.write_text(f"hands = {json.dumps(hands)}\nstarter = '{starter}'\nstock = '{stock}'\n")
        return "--deal", path, "--seed", 1

    return write


@pytest.fixture
def ear(card):
    with listening(card) as ear:
        yield ear
