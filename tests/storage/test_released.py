"""Files that each format's first release wrote. They are never edited: a failure here is a broken promise."""

import json
import shutil
import sqlite3
from contextlib import closing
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
from tests.rigs.friends import Circle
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
    assert (host.members[1].secret, host.match, "Ana") == (guest.secret, guest.match, guest.own_name)
    assert json.loads(json.dumps(rules_named("grandma").as_data())) == contents["grandma"]


def test_the_statistics_are_the_same(contents):
    figures = json.loads(piped("stats", "--json").stdout)
    assert figures.pop("rating") > 1000
    assert figures == contents["statistics"]


@pytest.mark.parametrize("contents", [2], indirect=True)
def test_earlier_matches_by_saved_rules_are_known_by_their_name(contents):
    with closing(sqlite3.connect(database_path())) as connection, connection:
        connection.execute(
            "UPDATE matches SET setup = json_set(setup, '$.title', 'Grandma') WHERE rules = 'custom'"
        )
    by_rules = json.loads(piped("stats", "--json").stdout)["by_rules"]
    assert (by_rules["Grandma"], "custom" in by_rules) == (
        contents["statistics"]["by_rules"]["custom"],
        False,
    )


def test_the_unfinished_match_resumes_at_its_suit_question_and_plays_on(contents):
    you = Seat(counted=True, verbosity="normal")
    assert str(you.viewpoint.intent.wild) == contents["awaiting_suit"]
    assert "You call last card." in you("hearts")
    you.finish()
    assert you.saved_matches.finish()


@pytest.mark.parametrize("format", ["first", "lasting"])
def test_a_match_that_was_left_unfinished_with_friends_resumes(tmp_path, format):
    """The first format's homes were written by the release before tables lasted."""
    shutil.copytree(RELEASED / "3" / "homes" / format, tmp_path / "homes", copy_function=shutil.copyfile)
    told = json.loads((RELEASED / "3" / "contents.json").read_text())["homes"][format]
    with closing(Circle(tmp_path / "homes")) as circle:
        sam, ana = circle.start("Sam"), circle.start("Ana")
        ana.expect("^You are back")
        for line in told["missed"]:
            ana.expect(line)
        assert (ana("hand"), ana("standings")[0]) == ([told["hand"]], told["standings"])
        sam("say welcome back")
        ana.expect("^Sam says: welcome back")
        circle.play(sam, ana)
        assert sam.view.scores == ana.view.scores
        assert ana.saved_matches.listings(None)[1] == told["matches"]
