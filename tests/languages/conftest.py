import pytest

from ce_audio.narration import catalogues
from tests.languages import pseudo


@pytest.fixture
def made_up(monkeypatch):
    """The code of a language whose catalogue is now the made-up one."""
    real = catalogues.catalogue_for
    monkeypatch.setattr(
        catalogues,
        "catalogue_for",
        lambda code: pseudo.catalogue() if code == pseudo.STANDS_IN_FOR else real(code),
    )
    return pseudo.STANDS_IN_FOR
