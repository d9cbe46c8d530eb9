"""Files that each format's first release wrote. They are never edited: a failure here is a broken promise."""

import json
import shutil
from pathlib import Path

import pytest

from ce_audio.folders import database_path, settings_path
from ce_audio.network.state import read_state
from ce_audio.options.rule_file import rules_named
from ce_audio.options.settings import RETIRED
from ce_audio.storage import database, migrations, settings_file
from ce_audio.storage.matches import Matches
from ce_audio.table.recorded_match import RecordedMatch
from ce_audio.table.saved_matches import SavedMatches
from tests.rigs.table import Seat
from tests.rigs.terminal import piped

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(params=range(1, max(migrations.VERSION, settings_file.VERSION) + 1))
def contents(request, home):
    shutil.copytree(RELEASED / str(request.param), home)
    return json.loads((home / "contents.json").read_text())


def test_every_setting_opens(contents):
    kept = {name: value for name, value in contents["settings"].items() if name not in RETIRED}
    assert settings_file.SettingsFile(settings_path()).load() == (kept, [])


def test_every_match_replays_to_the_same_position(contents):
    matches = Matches(database.Database(database_path()))
    assert matches.latest(1)[1] == len(contents["matches"]) + len(contents.get("as_guest", ()))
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


@pytest.mark.parametrize("contents", [2], indirect=True)
def test_matches_as_a_guest_tables_with_friends_and_rule_files_open(contents, home):
    lobby = SavedMatches(database.Database(database_path()), None)
    for number, stored in contents["as_guest"].items():
        table = lobby.past(int(number))[1]
        updates = table.updates(*table.setup.here, 0)
        hand = " ".join(map(str, updates[-1].view.hand))
        assert stored == {"moves": len(updates), "scores": list(updates[-1].view.scores), "hand": hand}
    host, guest = (read_state((home / "tables" / f"{side}.json").read_bytes()) for side in ("host", "guest"))
    assert [(each.names, each.seats, each.host) for each in host.members] == [
        (["Sam"], [0], True),
        (["Ana"], [1], False),
    ]
    assert (host.members[1].secret, host.match, "Ana") == (guest.secret, guest.match, guest.name)
    assert json.loads(json.dumps(rules_named("grandma").as_data())) == contents["grandma"]


def test_the_statistics_are_the_same(contents):
    assert json.loads(piped("stats", "--json").stdout) == contents["statistics"]


def test_the_unfinished_match_resumes_at_its_suit_question_and_plays_on(contents):
    you = Seat(counted=True, verbosity="normal")
    assert str(you.viewpoint.intent.wild) == contents["awaiting_suit"]
    assert "You call last card." in you("hearts")
    you.finish()
    assert you.saved_matches.finish()
