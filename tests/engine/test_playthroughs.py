"""The same shuffles and moves give the same match, which saved matches rely on."""

import pytest

from tests.engine.playthroughs import SEATS, playthrough, recording


@pytest.mark.parametrize("preset", SEATS)
def test_a_match_goes_as_recorded(preset):
    assert list(playthrough(preset)) == recording(preset).read_text(encoding="utf-8").splitlines()
