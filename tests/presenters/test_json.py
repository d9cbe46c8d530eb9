import json
import re
import subprocess
from pathlib import Path

import pytest

from ce_audio.folders import settings_path
from ce_audio.narration.message import About
from ce_audio.narration.moves import EVENT_NAMES
from ce_audio.presenters.data import JsonPresenter
from tests.rigs.table import Seat, deal
from tests.rigs.terminal import GAME, WORKED, piped

MANUAL = (Path(__file__).parents[2] / "docs" / "programs.md").read_text(encoding="utf-8")


class Program(Seat):
    def __init__(self, *fixed, **flags):
        self.objects = []
        super().__init__(*fixed, presenter=JsonPresenter, **flags)

    @property
    def screen(self):
        return next(each for each in reversed(self.objects) if "screen" in each)

    def told(self):
        objects = list(map(json.loads, super().told()))
        self.objects += objects
        return objects

    def pick(self, *ids):
        return [self(f"choose {id}") for id in ids][-1]


def first_move(screen):
    return next(item["id"] for item in screen["items"] if item["move"] and item["enabled"])


def test_the_documented_lines():
    printed = piped("--output", "json", *WORKED, typed="choose kc\n").stdout
    objects = list(map(json.loads, printed.splitlines()))
    seven = {"id": "7h", "label": "7 of hearts", "enabled": True, "move": True}
    assert objects[4]["screen"] == "match"
    assert any(item.items() >= seven.items() for item in objects[4]["items"])
    played = {
        "message": "You play king of clubs.",
        "event": "played",
        "seat": 0,
        "card": "kc",
        "cues": ["play"],
    }
    assert objects[5] == played
    assert "screen" in objects[-1]
    assert not settings_path().exists()


def test_a_program_finishes_a_match_through_real_pipes_with_only_choose():
    command = [*GAME, "--output", "json", "--rules", "switch", "--level", "hard", "--target", "40"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
        events = []
        for each in map(json.loads, game.stdout):
            events += [each["event"]] if "event" in each else []
            if "screen" in each:
                print("choose", first_move(each), file=game.stdin, flush=True)
    assert (game.returncode, events[-1], "refusal" in events) == (0, "match-over", False)


@pytest.mark.parametrize(
    "flags",
    [
        {"rules": "german", "keep_drawn": True, "follow": "rank", "decks": 2, "jokers": 2, "target": 40},
        {"rules": "countdown", "hand": 2, "opponents": 1},
        {"rules": "british", "humans": 2, "opponents": 1, "target": 40},
    ],
    ids=str,
)
def test_ids_and_events_are_the_same_in_every_language_and_verbosity(flags):
    def played(**wording):
        program = Program(level="easy", **flags, **wording)
        while not program.client.over:
            ids = [item["id"] for item in program.screen["items"]]
            assert len(set(ids)) == len(ids)
            yield ids
            program.pick(first_move(program.screen))
        yield [(each["seat"], each["card"]) for each in program.objects if each.get("event") == "played"]

    assert list(played()) == list(played(language="ru", verbosity="braille"))


def test_a_card_that_does_not_fit_says_why_and_an_unknown_id_changes_nothing():
    program = Program(deal("7h kc 3d", "2s 9s"))
    before = program.screen
    assert program.pick("3d")[0]["message"] == "3 of diamonds does not fit. Match clubs or 7."
    assert program.pick("2s")[0]["event"] == program.pick("")[0]["event"] == "refusal"
    assert program.screen == before


def test_a_field_takes_an_option_or_typed_text_and_back_leaves():
    program = Program()
    program.pick("menu", "settings", "sound", "rate 310", "cues off", "back", "wording", "sort", "rank")
    settings = program.client.settings
    assert (settings.rate, settings.cues, settings.sort) == (310, False, "rank")
    assert program.pick("verbosity loud")[0]["event"] == "refusal"
    assert program.pick("back", "back", "back")[-1]["screen"] == "match"


def test_text_that_begins_with_the_word_is_still_text():
    program = Program()
    program.pick("menu", "new-match", "players", "seat-0", "me")
    assert program.client.settings.name == "choose me"


def test_json_cannot_be_saved_and_reports_are_json_too():
    assert Program()("set output json")[0]["event"] == "refusal"
    assert json.loads(piped("stats", "--output", "json").stdout.splitlines()[0])["message"]


def test_the_manual_names_every_field_and_event():
    def names(data):
        if isinstance(data, dict):
            yield from data
        for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
            yield from names(part)

    program = Program(deal("8s kc", "2s 9s", "3s 4s"), humans=2)
    program("hand"), program.pick("8s", "hearts"), program("language de")
    program.pick("menu", "settings", "sound", "rate 300")
    documented = set(re.findall(r"`([a-z-]+)`", MANUAL))
    assert {*names(program.objects), *About, *EVENT_NAMES.values()} - documented == set()
