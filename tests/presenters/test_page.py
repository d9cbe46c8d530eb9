"""What a page is given, with no socket and no browser."""

import json
import re
from pathlib import Path

import pytest

from ce_audio.narration.lessons import LESSONS
from ce_audio.presenters.page import Request
from ce_audio.web.limits import MOST_TABS
from ce_audio.web.session import Arrival, Closing, Session
from tests.rigs.site import page_client
from tests.rigs.table import Scheduler, deal

MANUAL = (Path(__file__).parents[2] / "docs" / "programs.md").read_text(encoding="utf-8")


class Tab:
    def __init__(self, session, scheduler, heard=""):
        self.session, self.scheduler, self.updates, self.closed = session, scheduler, [], None
        session.attach(self, heard)

    def send(self, text):
        self.updates.append(json.loads(text))

    def close(self, why):
        self.closed = why

    def another(self, heard=""):
        return Tab(self.session, self.scheduler, heard)

    def __call__(self, **request):
        """Gives all that is then said."""
        before = len(self.updates)
        self.session.receive(self, Request(**{"moment": self.updates[-1]["moment"], **request}))
        while self.scheduler.slow:
            self.scheduler.slow.pop(0)()
        return [message["message"] for update in self.updates[before:] for message in update["messages"]]

    def choose(self, *ids):
        return [self(choose=id) for id in ids][-1]

    def move(self):
        return self(
            choose=next(item["id"] for item in self.screen["items"] if item["move"] and item["enabled"])
        )

    @property
    def screen(self):
        return self.updates[-1]["screen"]

    @property
    def ids(self):
        return [item["id"] for item in self.screen["items"]]


@pytest.fixture
def opened():
    def open_page(*fixed, **table):
        scheduler = Scheduler()
        session = Session(
            Arrival("x"), lambda _, own: page_client(own, *fixed, **table), scheduler, lambda: None
        )
        sessions.append(session)
        return Tab(session, scheduler)

    sessions = []
    yield open_page
    for session in sessions:
        session.end(Closing.OVER)


def test_a_second_tap_makes_no_second_move(opened):
    tab = opened(deal("3d 4d", "9c 2c 5c 6c", stock="5s 6s"))
    seen = tab.updates[-1]["moment"]
    assert tab(choose="draw", moment=seen)
    assert tab(choose="draw", moment=seen) == tab(key="space", moment=seen) == []
    assert tab.screen["position"]["players"][0]["cards"] == 3


def test_a_tap_while_a_computer_thinks_is_not_kept_for_the_next_turn(opened):
    tab = opened(deal("kc 3c 4c", "9c 2c 5c 6c"), level="hard")
    tab.session.receive(tab, Request(choose="kc"))
    assert tab.updates[-1]["busy"]
    tab(choose="3c")
    assert {"3c", "4c"} <= set(tab.ids)


@pytest.mark.parametrize("key", ["k", "7", "x", "%", "💥", "no such key"])
def test_a_stray_key_is_answered_and_does_nothing(opened, key):
    tab = opened(deal("kc 7h 3d", "9c 2s"))
    assert tab(key=key)[0].startswith("That key does nothing")
    assert (tab.ids[:3], tab.closed) == (["kc", "3d", "7h"], None)


def test_people_who_share_a_page_are_shown_no_hand_unasked(opened):
    tab = opened(deal("kc 8s 3d", "9c 2s 4h"), humans=2, names=("Sam", "Ana"))
    assert tab.ids == ["show-hand", "repeat", "menu"]
    assert tab(choose="kc") == tab(key="space") == []
    assert not re.search("king|8 of|3 of", json.dumps(tab.updates), re.IGNORECASE)
    tab.choose("show-hand")
    assert "king" in tab(type="hand")[0]
    assert "kc" in tab.ids
    late = tab.another(heard=tab.updates[0]["heard"])
    assert "king" not in json.dumps(late.updates).casefold()
    tab.choose("show-hand", "kc")
    assert tab.screen["items"][0]["label"] == "Show the hand of Ana"
    assert not re.search("9 of|2 of|8 of", json.dumps(tab.updates[-1]), re.IGNORECASE)


def test_a_tab_that_comes_back_is_told_just_what_it_missed(opened):
    first = opened(deal("kc 3c 4d", "9c 2s 5s"))
    heard = first.updates[-1]["heard"]
    missed = first.choose("kc")
    assert [each["message"] for each in first.another(heard).updates[0]["messages"]] == missed
    reloaded = first.another().updates[0]
    assert [each["message"] for each in reloaded["messages"]] == missed[-1:]
    assert "You play king of clubs." in [each["message"] for each in reloaded["log"]]


def test_every_tab_is_updated_and_only_the_one_in_use_makes_a_sound(opened):
    first = opened(deal("kc 3c 4d", "9c 2s 5s"))
    second = first.another()
    first.choose("kc")
    assert first.screen == second.screen
    assert (first.updates[-1]["quiet"], second.updates[-1]["quiet"]) == (False, True)
    for _ in range(MOST_TABS - 1):
        first.another()
    assert (first.closed, second.closed) == (None, Closing.CROWDED)


def test_repeating_shows_no_move_again(opened):
    tab = opened(deal("kc 3c 4d", "9c 2s 5s"))
    told = tab.choose("kc")
    assert [each["table"]["top"]["id"] for each in tab.updates[-1]["messages"][:2]] == ["kc", "9c"]
    assert tab.choose("repeat") == told
    assert not any("table" in each or "logged" in each for each in tab.updates[-1]["messages"])


def test_autoplay_moves_by_itself(opened):
    tab = opened(deal("3d 4d", "9c 2c 5c 6c", stock="5s 6s kc"), autoplay="draw")
    assert tab.screen["position"]["players"][0]["cards"] > 2


def test_settings_that_mean_nothing_on_a_page_are_not_offered(opened):
    tab = opened()
    tab.choose("menu", "settings", "sound")
    assert tab.ids == ["rate", "volume", "cue-volume", "cues", "stereo"]
    assert tab(choose="rate", value="300") == []
    assert tab.updates[-1]["sound"]["rate"] == 300
    tab(choose="rate", typed=True)
    assert tab.screen["asks"] == "text"


def test_the_tutorial_names_no_key_and_can_be_finished_by_tapping(opened):
    tab = opened()
    said = tab.choose("menu", "tutorial")
    for id in ("hand", "kc", "7h", "2d", "9s", "draw", "8s", "hearts", "repeat", "next", "next"):
        said += tab.choose(id)
    assert f"Lesson {len(LESSONS)} of {len(LESSONS)}." in said
    while tab.screen["screen"] == "lesson":
        said += tab.move()
    assert [
        line for line in said if re.search(r"\b(type|press|enter|escape|arrow)", line, re.IGNORECASE)
    ] == []


def test_a_replay_is_stepped_through_by_its_items(opened):
    tab = opened(deal("kc 3c 4d", "9c 2s 5s"))
    tab.choose("kc", "menu", "past-matches", "1")
    assert tab.choose("next") == [tab.screen["captions"]["headline"]] == ["You play king of clubs."]
    assert tab.choose("previous-round")[0].startswith("Round 1.")


def test_a_match_is_let_go_after_its_last_tab_but_a_menu_is_kept(opened):
    def outlasts_its_tab(tab):
        tab.session.detach(tab)
        tab.scheduler.pass_time()
        return bool(tab.another().updates)

    assert not outlasts_its_tab(opened(counted=True))
    in_menu = opened(counted=True)
    in_menu.choose("menu")
    assert outlasts_its_tab(in_menu)


def test_a_fault_ends_one_session_and_its_tabs_come_back(opened, monkeypatch):
    monkeypatch.setattr("ce_audio.bots.advice.hint", lambda *_: 1 / 0)
    tab = opened()
    tab.choose("hint")
    assert tab.closed is Closing.COME_BACK


@pytest.mark.parametrize(
    "table",
    [
        {"rules": "german", "keep_drawn": True, "follow": "rank", "jokers": 2, "verbosity": "swift"},
        {"rules": "countdown", "hand": 2, "opponents": 1, "verbosity": "braille"},
        {"rules": "british", "humans": 2, "opponents": 1, "verbosity": "full"},
    ],
    ids=str,
)
def test_any_game_can_be_played_by_its_items_and_the_manual_names_every_field(opened, table):
    def names(data):
        if isinstance(data, dict):
            yield from data
            data = [part for name, part in data.items() if name not in ("words", "suits")]
        for part in data if isinstance(data, list) else ():
            yield from names(part)

    tab = opened(counted=True, target=30, **table)
    while tab.screen["asks"] != "rematch":
        tab.move()
    assert re.search("match", tab.screen["captions"]["headline"])
    tab.choose("menu", "statistics", "back", "new-match", "players")
    assert set(names(tab.updates)) - set(re.findall(r"`([a-z-]+)`", MANUAL)) == set()
