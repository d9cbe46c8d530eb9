// Shows a screen, and sees that the focus is never lost.

import { byId, findAll } from "./dom.js";
import { cardButtons } from "./hand.js";
import { identity, sheetStart, showSheet } from "./sheet.js";
import { commandField } from "./side.js";
import { firstChoice, question, showTable } from "./table.js";

/** By depth: the screen that was there, and what had the focus on it. @type {{name: string, id?: string, element: Element | null}[]} */
const trail = [];
/** @type {GameScreen | undefined} */
let shown;

/** @param {GameScreen} screen @param {Act} act @param {boolean} ofGame False for the page's own screens. */
export function show(screen, act, ofGame) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const [cards, asked] = [cardButtons(), question()];
  if (shown) trail[shown.depth] = { name: identity(shown), id: focused?.dataset.id, element: focused };
  const same = shown && identity(shown) === identity(screen);
  const returning = shown && screen.depth < shown.depth && trail[screen.depth]?.name === identity(screen);
  shown = screen;

  byId("play").hidden = !screen.position;
  byId("sheet").hidden = Boolean(screen.position);
  byId("side").hidden = !ofGame || screen.depth > 0;
  if (screen.position) {
    byId("sheet").replaceChildren();
    showTable(/** @type {TableScreen} */ (screen));
  } else showSheet(screen, act);

  const start = screen.position ? firstChoice : sheetStart;
  if (!same) {
    scrollTo(0, 0);
    (returning ? (leftAt(trail[screen.depth]) ?? start()) : start()).focus();
  } else if (screen.position && focused !== commandField && question() && question() !== asked) {
    question()?.focus();
  } else if (focused === document.body || !focused?.isConnected) {
    (neighbour(cards, focused) ?? start()).focus({ preventScroll: focused === document.body });
  }
}

/** @param {{id?: string, element: Element | null}} place */
function leftAt({ id, element }) {
  if (element === commandField) return commandField;
  // The way into the menus is no place to play from.
  if (id === "menu") return undefined;
  return findAll(document, "[data-id]").find((each) => each.dataset.id === id && each.offsetParent);
}

/** The nearest card that is still in the hand. @param {HTMLElement[]} cards @param {HTMLElement | null} gone */
function neighbour(cards, gone) {
  const place = gone ? cards.indexOf(gone) : -1;
  if (place < 0) return undefined;
  return [...cards.slice(place), ...cards.slice(0, place).reverse()].find((card) => card.isConnected);
}
