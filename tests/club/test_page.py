"""A club in a real Chromium."""

import re
from urllib.parse import urlsplit

import pytest

from tests.rigs.club import Device, serving

pytestmark = [pytest.mark.system, pytest.mark.xdist_group("browser")]


def test_two_phones_meet_by_a_link_and_come_back_after_a_kill(path):
    from tests.rigs.browser import PHONE, Tab, chromium

    def arrive(link, name):
        tab = Tab(browser.new_context(**PHONE, reduced_motion="reduce")).open(link)
        tab.page.fill("#sheet input", name)
        tab.press("Enter")
        return tab

    def play(moves):
        for _ in range(moves):
            while not any(tab.move() for tab in (ana, bob) if tab.page.is_visible("#play")):
                if ana.item("next").count():
                    ana.choose("next")

    with chromium() as browser, serving(path) as (server, address):
        ana = arrive(address, "Ana")
        assert (ana.text("#sheet h1"), ana.violations()) == ("Lobby", [])
        ana.choose("host", "start")
        ana.hears("Its link is")
        ana.choose("lobby")
        table = ana.page.locator('[data-id^="table-"]')
        assert table.bounding_box()["height"] < 100
        with ana.answered():
            table.click()
        ana.until("document.querySelector('#sheet .prompt').textContent.includes('link')")
        assert ana.violations() == []
        bob = arrive(re.search(r"http\S+", ana.text("#sheet .prompt"))[0], "Bob")
        bob.hears("Your hand")
        ana.hears("Bob has joined")
        play(3)
        bob.type("say hello <b>")
        ana.hears("Bob says: hello <b>")
        ana.type("say hello")
        bob.hears("Ana says")
        hands = [ana.hand, bob.hand]
        server.kill()
        ana.hears("cannot be reached")
        with serving(path, port=urlsplit(address).port):
            for tab in (ana, bob):
                tab.hears("Resuming")
            assert [ana.hand, bob.hand] == hands
            play(2)
        assert ana.faults + bob.faults == []


def test_the_lobby_follows_without_a_word_and_leaves_the_focus_alone(path):
    from tests.rigs.browser import PHONE, Tab, chromium

    with chromium() as browser, serving(path) as (_, address):
        ana = Tab(browser.new_context(**PHONE, reduced_motion="reduce")).open(address)
        ana.page.fill("#sheet input", "Ana")
        ana.press("Enter")
        ana.until("document.querySelector('[data-id=results]')")
        ana.item("results").focus()
        said, bob = ana.said, Device(address)
        bob.knock()
        bob.ask("Register", name="Bob")
        bob.ask("Sit")
        ana.until("document.querySelector('[data-id^=open-]')")
        assert (ana.focus, ana.said, ana.faults) == ("results", said, [])
