"""The page in a real Chromium."""

import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from ce_audio.engine import PRESETS, Rules
from ce_audio.options.deal_file import read_deal
from tests.rigs.browser import DESKTOP, PHONE, Tab, chromium
from tests.rigs.site import site, web_command
from tests.rigs.table import deal
from tests.rigs.terminal import WORKED_DEAL, piped, terminal

pytestmark = [pytest.mark.system, pytest.mark.xdist_group("browser")]
SHORT = ("kc 3d 8s 4h", "9c 2s 5s 6s js")
MANY = "2c 4c 7c 10c jc qc kc ad 3d 5d 9d qd kd 2h 6h 7h 10h jh ah 3s 9s qs ks 8s 8h"
OTHERS = ("3c 5c", "6c 9c", "ac", "2d 4d 6d", "7d 10d", "jd 3h", "4h 5h", "9h qh", "kh as 2s")


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def device(browser, stack):
    """Makes a tab in a browser of its own."""
    tabs = []

    def new(size=PHONE, **options):
        # Without a graphics card, animation is most of what a test would cost.
        context = browser.new_context(**size, **{"reduced_motion": "reduce", **options})
        tabs.append(Tab(stack.enter_context(context)))
        return tabs[-1]

    yield new
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def opened(device, stack):
    def open_page(*fixed, speech="reader", size=PHONE, **table):
        return device(size).open(stack.enter_context(site(*fixed, **table)).link, speech)

    return open_page


def overflow(tab):
    beyond = "page => [page.scrollWidth - innerWidth, page.scrollHeight - innerHeight]"
    return tab.page.eval_on_selector("html", beyond)


def test_a_round_by_keys_tells_each_lap_once_and_never_loses_the_focus(opened):
    tab = opened(read_deal(WORKED_DEAL, Rules()))
    tab.hears("Your turn.")
    assert (tab.focus, urlsplit(tab.page.url).fragment) == ("kc", "")
    tab.press("Enter")
    tab.hears("You play king of clubs.")
    assert (len(tab.said), tab.focus) == (2, "3d")
    assert tab.said[1].count("Your turn.") == 1
    while tab.move():
        assert tab.focus
        assert overflow(tab) == [0, 0]
    assert tab.focus == "next"
    tab.press("n")
    assert tab.text("#where").startswith("Round 2")


def test_words_in_another_alphabet_are_marked_with_their_language_and_the_page_with_its_region(device, stack):
    link = stack.enter_context(site(deal(*SHORT), opponent_names="Маша")).link
    tab = device(locale="en-AU").open(link, "reader")
    tab.hears("Your turn.")
    assert tab.page.get_attribute("html", "lang") == "en-AU"
    tab.press("Enter")
    tab.hears("Маша plays")
    for place in ("#live", "#log", ".plate"):
        expect(tab.page.locator(f"{place} [lang=ru]").first).to_have_text("Маша")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_games_introduction_leaves_the_hand_in_sight(opened, size):
    tab = opened(size=size, rules="polish")
    tab.hears("The menu has the full rules.")
    expect(tab.page.locator("#notes")).to_have_attribute("tabindex", "0")
    assert overflow(tab) == [0, 0]


def test_the_keys_of_the_console(opened):
    tab = opened(deal("3d 4h 5h", "9c 2c 5c 6c jc", stock="ks qs 8s"), size=DESKTOP)
    tab.press("Space")
    tab.press("d")
    assert len(tab.hand) == 5
    tab.press("d")
    assert tab.page.locator(".suit").count() == 4
    tab.press("h")
    tab.hears("hearts")
    tab.press("m")
    expect(tab.page.locator("#sounds")).to_have_attribute("aria-pressed", "false")
    tab.page.keyboard.press("ArrowLeft")
    tab.page.keyboard.press("Home")
    assert tab.focus == tab.hand[0]
    tab.page.keyboard.press("/")
    for count in (1, 2):
        tab.type("scores")
        tab.until(f"said.filter(line => line.includes('Scores')).length == {count}")
    assert (tab.focus, tab.said[-1] == tab.said[-2]) == ("command", False)


def test_taps_and_accidents(opened):
    tab = opened(deal("kc qc jc 3d", "9c 2c 5c 6c"), speech="none", size=DESKTOP)
    expect(tab.page.locator("#headline")).to_contain_text("Your turn.")
    with tab.answered():
        tab.item("3d").click()
    assert "does not fit" in tab.text("#notes")
    tab.page.clock.install()
    tab.page.clock.pause_at(4_000_000_000)
    tab.item("jc").dblclick(force=True)
    expect(tab.item("jc")).to_have_count(0)
    assert (tab.hand, tab.text("#headline")) == (["qc", "kc", "3d"], "You play jack of clubs.")
    tab.item("kc").click(force=True)
    assert tab.text("#headline").startswith("Your turn.")
    tab.item("qc").focus()
    with tab.answered():
        tab.page.keyboard.down("Enter")
    tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    tab.press("t")
    assert tab.hand == ["kc", "3d"]


def test_the_browsers_voice_speaks_only_when_asked_and_cues_come_from_their_seats(device, stack):
    tab = device(reduced_motion="no-preference")
    tab.page.add_init_script("""
        window.spoken = [], window.pans = [];
        speechSynthesis.speak = (words) => { spoken.push(words.text); words.onend(); };
        window.StereoPannerNode = class extends StereoPannerNode {
          constructor(audio, options) { super(audio, options); pans.push(options.pan); }
        };""")
    tab.open(stack.enter_context(site(read_deal(WORKED_DEAL, Rules()))).link, speech=None)
    assert tab.page.evaluate("spoken") == []
    tab.item("voice").press("Enter")
    tab.choose("kc")
    tab.until("spoken.some(line => line.startsWith('West')) && pans.includes(-0.8)")


def test_axe_finds_nothing_on_any_screen(opened):
    def check(*ids):
        tab.choose(*ids)
        assert tab.violations() == [], ids

    tab = opened(deal("8s kc", "9h 2s 5s"), speech=None, share=True, counted=True, target=5, size=DESKTOP)
    check()
    tab.item("reader").press("Enter")
    check("hint")
    check("8s")
    tab.choose("clubs")
    while tab.move():
        pass
    check()
    tab.page.set_viewport_size(PHONE["viewport"])
    for ids in (
        "menu",
        "new-match",
        "players",
        "back rules house-rules",
        "back back back statistics",
        "reset",
    ):
        check(*ids.split())
    tab.page.emulate_media(color_scheme="dark")
    for ids in ("no back phones", "back settings", "back help help-keys", "back back past-matches 1"):
        check(*ids.split())
    check("quit", "menu", "tutorial")
    tab.page.evaluate("document.querySelector('[data-id=menu]').removeAttribute('aria-label')")
    assert [name for name, _ in tab.violations()] == ["button-name"]


def test_ten_seats_and_25_cards_fit_a_phone_in_russian_and_reflow_at_400_percent(opened):
    tab = opened(
        deal(MANY, *OTHERS, starter="7s", rules=PRESETS["switch"]),
        rules="switch",
        forgot=3,
        language="ru",
    )
    assert (overflow(tab), tab.violations()) == ([0, 0], [])
    covered = """all => all.filter(card => {
        const box = card.getBoundingClientRect();
        return !card.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }).length"""
    assert (len(tab.hand), tab.page.eval_on_selector_all(".card", covered)) == (25, 0)
    assert tab.page.get_attribute("html", "lang") == "ru"
    tab.page.set_viewport_size({"width": 320, "height": 256})
    for ids in ("menu", "new-match", "back settings"):
        tab.choose(*ids.split())
        assert overflow(tab)[0] == 0, ids


def test_forms_and_the_back_button_and_a_name_that_is_only_text(opened):
    name = "<i>x</i>&amp;"
    tab = opened(deal(*SHORT))
    tab.choose("menu", "new-match")
    with tab.answered():
        tab.page.get_by_label("Opponents").select_option("2")
    tab.choose("players", "seat-1 more")
    with tab.answered():
        tab.page.get_by_label("Name").fill(name)
        tab.page.keyboard.press("Enter")
    for there in ("seat-1 more", "players"):
        with tab.answered():
            tab.page.evaluate("history.back()")
        assert tab.focus == there
    tab.choose("start", "yes")
    assert tab.page.locator(".seat .name").all_text_contents()[0] == name
    assert (tab.page.locator(".seat").count(), tab.page.locator("i").count()) == (2, 0)
    tab.until("history.state === null")


def test_a_phone_comes_in_by_its_code_in_its_own_language_and_can_be_forgotten(device, stack):
    served = stack.enter_context(site(share=True))
    owner, phone = device(DESKTOP).open(served.link), device(locale="de-DE")
    expect(owner.page.locator(".qr")).to_be_visible()
    phone.page.goto(served.origin)
    for code, shown in (("x", "Das ist nicht der Code"), (served.door.invitation.code, "Screenreader")):
        phone.page.get_by_role("textbox").fill(code)
        phone.page.keyboard.press("Enter")
        expect(phone.page.locator(".paper")).to_contain_text(shown)
        assert phone.violations() == []
    phone.item("reader").press("Enter")
    assert phone.text("#where").startswith("Runde 1")
    owner.choose("menu", "phones", "forget-1", "yes")
    expect(phone.page.locator("[data-screen=code]")).to_be_visible()


def test_nothing_is_lost_to_a_reload_a_second_tab_a_restart_or_the_console(device):
    def position(of):
        return of.hand, of.text("#prompt"), of.text("#piles")

    piped("--opponents", 1, "--hand", 12, "--target", 500)
    tab = device()
    with web_command() as (server, link):
        tab.open(link).move()
        assert tab.page.locator(".seat").count() == 1
        second = Tab(tab.page.context).open(link.partition("#")[0], speech=None)
        second.move()
        expect(tab.page.locator("#prompt")).to_have_text(second.text("#prompt"))
        before = position(second)
        second.page.close()
        tab.page.reload()
        tab.until("updates > 0")
        with tab.answered():
            tab.page.evaluate("socket.close()")
        assert position(tab) == before
        server.kill()
        expect(tab.page.locator("#offline")).to_be_visible()
        tab.hears("cannot be reached")
    with web_command("--port", urlsplit(link).port):
        tab.hears("Connected again.")
        assert position(tab) == before
        assert sum("cannot be reached" in line for line in tab.said) == 1
        tab.choose("menu", "quit")
        expect(tab.page.locator("#title")).to_have_text("Saved. Goodbye.")
        assert before[1] in piped().stdout


def test_a_phone_sits_at_a_consoles_table_chats_and_comes_back_next_week(device):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    at_home = (
        f"import ce_audio.web.addresses as a; a.home_addresses = lambda: ['127.0.0.1']; a.USUAL_PORT = {port}"
    )
    game = [
        sys.executable,
        "-c",
        f"{at_home}; import runpy; runpy.run_module('ce_audio', run_name='__main__')",
    ]
    flags = ("--output", "text", "--name", "Sam")
    with terminal(*flags, command=game) as sam:
        sam.expect("Your turn")
        sam.send("invite phone\r")
        sam.expect(f"On the phone, open 127.0.0.1:{port} and give the code ")
        code = sam.expect(".").strip(".").replace(" ", "")
        phone = device(locale="de-DE").open(f"http://127.0.0.1:{port}/#{code}")
        phone.choose("yes")
        phone.page.locator("input:visible").first.fill("Pia")
        phone.page.keyboard.press("Enter")
        sam.expect("Pia has joined.")
        sam.expect("Your turn")
        phone.hears("Runde 1")
        phone.type("say hallo")
        sam.expect("Pia says: hallo")
        sam.send("say <b>hi</b>\r")
        phone.hears("<b>hi</b>")
        hand = phone.hand
    with terminal(*flags, command=game) as sam:
        sam.expect("Pia")
        sam.send("say again\r")
        phone.hears("again")
        assert phone.hand == hand
        phone.type("alone")
        phone.type("host")
        phone.hears("nur dort sitzen")
