import pytest

from ce_audio.listening import model_files
from ce_audio.listening.recogniser import Recogniser


@pytest.fixture(scope="session")
def model():
    """The real model's files, fetched once so that no test has to wait for them."""
    return model_files.find(None) or model_files.download(print)


@pytest.fixture(scope="session")
def recogniser(model):
    return Recogniser.load(None, print)


@pytest.fixture(autouse=True)
def _model_for_system_tests(request):
    if request.node.get_closest_marker("system"):
        request.getfixturevalue("model")
