"""Debian's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.rigs.sound_card import wait_until

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
NOWHERE_ELSE = [
    *("--no-proxy-server", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
MOVES = "[data-id=last], .suit, [data-fits=yes], [data-id=draw], [data-id=done], [data-id=show-hand]"

# Counts the updates that the page has had, and keeps all that its live region has held.
_WATCH = """
window.updates = 0;
window.said = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    window.socket = this;
    this.addEventListener("message", (event) => (window.updates += !JSON.parse(event.data).busy));
  }
};
addEventListener("DOMContentLoaded", () => {
  const live = document.getElementById("live");
  if (live) new MutationObserver(() => said.push(live.textContent)).observe(live, { childList: true });
});
"""


@contextmanager
def chromium():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=NOWHERE_ELSE)
        yield browser
        browser.close()


class Tab:
    def __init__(self, context):
        self.page = context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and self.faults.append(line.text)
        )
        self.page.add_init_script(_WATCH)

    def open(self, link, speech="reader"):
        """`speech` answers the first question, where that is asked."""
        self.page.goto(link)
        self.until("updates > 0")
        if speech:
            self.item(speech).press("Enter")
        return self

    def until(self, condition):
        """Asked from here, so that it works while the page's clock is stopped."""
        wait_until(lambda: self.page.evaluate(f"() => Boolean({condition})"), f"never {condition}", 30)

    @contextmanager
    def answered(self):
        before = self.page.evaluate("updates")
        yield
        self.until(f"updates > {before}")

    def item(self, id):
        return self.page.locator(f'[data-id="{id}"]:visible')

    def choose(self, *ids):
        for id in ids:
            with self.answered():
                self.item(id).press("Enter")

    def press(self, key):
        with self.answered():
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.fill("#command", text)
        self.press("Enter")

    def move(self):
        """Makes any move. False if the round is over."""
        ids = self.page.eval_on_selector_all(MOVES, "all => all.map(each => each.dataset.id)")
        if ids:
            self.choose("last" if "last" in ids else ids[0])
        return bool(ids)

    def hears(self, text):
        wait_until(lambda: any(text in line for line in self.said), lambda: f"no {text!r} in {self.said}", 30)

    @property
    def said(self):
        return self.page.evaluate("said")

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.dataset.id ?? document.activeElement.id")

    @property
    def hand(self):
        return self.page.eval_on_selector_all("#hand button", "all => all.map(each => each.dataset.id)")

    def text(self, selector):
        return self.page.text_content(selector)

    def violations(self):
        """Whatever axe-core finds, with every rule that it has by default and that for the size of targets."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        options = {
            "resultTypes": ["violations"],
            "preload": False,
            "rules": {"target-size": {"enabled": True}},
        }
        found = self.page.evaluate("options => axe.run(options).then(all => all.violations)", options)
        return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]
