"""Files that each format's first release wrote. They are never edited: a failure here is a broken promise."""

import json
import shutil
from pathlib import Path

import pytest

from ce_audio.folders import database_path, settings_path
from ce_audio.storage import database, migrations, settings_file
from ce_audio.storage.matches import Matches
from ce_audio.table.recorded_match import RecordedMatch
from tests.rigs.table import Seat
from tests.rigs.terminal import piped

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(params=range(1, max(migrations.VERSION, settings_file.VERSION) + 1))
def contents(request, home):
    shutil.copytree(RELEASED / str(request.param), home)
    return json.loads((home / "contents.json").read_text())


def test_every_setting_opens(contents):
    assert settings_file.SettingsFile(settings_path()).load() == (contents["settings"], [])


def test_every_match_replays_to_the_same_position(contents):
    matches = Matches(database.Database(database_path()))
    assert matches.latest(1)[1] == len(contents["matches"])
    for number, stored in contents["matches"].items():
        record = matches.load(int(number))
        match = RecordedMatch(record, None, None).match
        assert stored == {
            "moves": len(record.moves),
            "names": list(record.setup.names),
            "scores": list(match.scores),
            "winners": list(match.winners),
            "hands": [" ".join(map(str, match.view(seat).hand)) for seat in range(match.seats)],
        }


def test_the_statistics_are_the_same(contents):
    assert json.loads(piped("stats", "--json").stdout) == contents["statistics"]


def test_the_unfinished_match_resumes_at_its_suit_question_and_plays_on(contents):
    you = Seat(counted=True, verbosity="normal")
    assert str(you.place.intent.wild) == contents["awaiting_suit"]
    assert "You call last card." in you("hearts")
    you.finish()
    assert you.lobby.finish()
