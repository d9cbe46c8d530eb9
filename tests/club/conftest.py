import pytest

from tests.rigs.club import Evening


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.sqlite3"


@pytest.fixture
def evening(path):
    evening = Evening(path)
    yield evening
    evening.file.close()
