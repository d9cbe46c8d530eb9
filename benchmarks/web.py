"""Times the page in Chromium against a real `ce-audio web` on loopback, and weighs its first load."""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.rigs.browser import MOVES, PHONE, Tab, chromium
from tests.rigs.site import web_command

TAPS = 100
TARGET_MS, TARGET_KB = 50, 200
# From the click to the end of the first frame that is drawn after the answer.
TAP = """async moves => {
    // So that the last move's cards have come to rest.
    await new Promise(settle => setTimeout(settle, 400));
    const button = document.querySelector(moves) ?? document.querySelector("[data-id=next], [data-id=new]");
    const answer = new Promise(settle => socket.addEventListener("message", settle, { once: true }));
    const start = performance.now();
    button.click();
    await answer;
    await new Promise(settle => requestAnimationFrame(() => setTimeout(settle)));
    return performance.now() - start;
}"""
LOADED = """() => performance.getEntries()
    .filter(entry => entry.transferSize && !entry.name.includes("/sounds/"))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def main():
    with tempfile.TemporaryDirectory() as home, web_command(home=home) as (_, link), chromium() as browser:
        tab = Tab(browser.new_context(**PHONE)).open(link, speech="none")
        kilobytes = tab.page.evaluate(LOADED) / 1000
        times = [tab.page.evaluate(TAP, MOVES) for _ in range(TAPS)]
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"First load: {kilobytes:.0f} KB before the sounds. The target is {TARGET_KB}.")
    print(f"A tap: median {median:.0f} ms, 95th percentile {slow:.0f} ms. The target median is {TARGET_MS}.")
    return int(median > TARGET_MS or kilobytes > TARGET_KB)


if __name__ == "__main__":
    sys.exit(main())
