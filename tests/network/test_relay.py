"""What only the real relay can show."""

import os
from contextlib import closing

import pytest

from tests.rigs.friends import Circle

pytestmark = pytest.mark.system


@pytest.fixture
def circle(tmp_path, relay):
    with closing(Circle(tmp_path, relay.url)) as people:
        yield people


def test_a_wrong_code_is_spent_and_the_next_leads_to_a_whole_match(circle):
    sam, ana = circle.start("Sam", scoring="single"), circle.start("Ana")
    sam("host")
    code = sam.code()
    ana(f"join {code[:-1]}{(int(code[-1]) + 1) % 10}")
    ana.expect("^That code is wrong")
    sam.expect(f"^A try at the code {code} failed")
    ana(f"join {sam.code()}")
    ana.expect("^Round 1")
    circle.play(sam, ana)
    assert sam.view.scores == ana.view.scores


@pytest.mark.parametrize("command", ["host", "join 482 173 920"])
def test_an_unreachable_relay_is_named(circle, command):
    circle.url = os.environ["CE_AUDIO_RELAY"]
    sam = circle.start("Sam")
    sam(command)
    sam.expect("^The relay cannot be reached")
    sam.expect("^Your turn")
