// With no screen reader, the browser's voice also has to say where the focus is.

import { hasVoice, hush, speak } from "./speech.js";

/**
 * At the table, only a move that the player makes is spoken of, since the turn line says the rest.
 * @param {import("./teller.js").Teller} teller @param {() => boolean} atTable
 */
export function speakFocus(teller, atTable) {
  let moving = false;
  addEventListener("pointerdown", () => (moving = false));
  addEventListener(
    "keydown",
    ({ key }) => {
      moving = /^(Tab|Arrow.*|Home|End)$/.test(key);
      if (moving) teller.cut();
      else if (key === "Control") hush();
    },
    { capture: true },
  );
  for (const kind of ["focusin", "change"]) {
    addEventListener(kind, ({ target }) => {
      if (hasVoice() && target instanceof HTMLElement && (moving || !atTable()))
        speak(nameOf(target), teller.sound);
    });
  }
}

/** @param {HTMLElement} element */
function nameOf(element) {
  if (element instanceof HTMLInputElement || element instanceof HTMLSelectElement) {
    const label = element.labels?.[0]?.textContent ?? "";
    const value =
      element instanceof HTMLSelectElement ? element.selectedOptions[0]?.text : element.dataset.value;
    return `${label}, ${value ?? element.value}`;
  }
  return (
    element.getAttribute("aria-label") ?? (element.querySelector(".unseen") ?? element).textContent ?? ""
  );
}
