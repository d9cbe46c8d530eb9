"""The file of each released version of a club still opens. Never edit or regenerate those files."""

import shutil
from pathlib import Path

import pytest

from ce_audio.storage.club import VERSION
from ce_audio.storage.errors import Unavailable
from tests.rigs.club import Evening

RELEASED = Path(__file__).parents[1] / "storage" / "released-clubs"


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_its_players_come_back_to_their_matches(path, version):
    shutil.copy(RELEASED / f"{version}.sqlite3", path)
    evening = Evening(path)
    ana, bob, cy = map(evening.visit, ("Ana", "Bob", "Cy"))
    hands = [" ".join(map(str, each.screen.position.view.hand)) for each in (ana, bob, cy)]
    assert hands == (RELEASED / f"{version}.txt").read_text().splitlines()
    assert (cy.client.settings.sort, [each.name for each in evening.file.blocked_by(cy.id)]) == (
        "rank",
        ["Bob"],
    )
    assert ana.move() or bob.move()
    evening.file.close()


def test_that_of_a_later_release_is_refused(evening):
    with evening.file.transaction() as connection:
        connection.execute("UPDATE club SET version = version + 1")
    with pytest.raises(Unavailable, match="NEWER"):
        Evening(evening.path)
