"""A few sittings of the fault benchmark."""

import pytest

from tests.rigs.mishaps import troubled_sitting

pytestmark = pytest.mark.system


@pytest.mark.parametrize("seed", [1, 6], ids=["reader output, line input", "voice output, keys input"])
def test_faults_in_combination_freeze_nothing_and_lose_nothing(seed):
    outcome = troubled_sitting(seed, rounds=3)
    assert outcome.failures == []
    assert outcome.rounds == 3
    assert outcome.injected["paste"]
    assert outcome.injected["SIGTSTP"]
