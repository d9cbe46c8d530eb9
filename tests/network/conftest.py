from contextlib import closing

import pytest

from tests.rigs.friends import Circle
from tests.rigs.relay import Homes, running_relay


@pytest.fixture(scope="session")
def relay(tmp_path_factory):
    with running_relay(tmp_path_factory.mktemp("relay")) as running:
        yield running


@pytest.fixture
def circle(tmp_path):
    with closing(Circle(tmp_path)) as people:
        yield people


@pytest.fixture
def homes(tmp_path, relay):
    with closing(Homes(tmp_path, relay)) as games:
        yield games
