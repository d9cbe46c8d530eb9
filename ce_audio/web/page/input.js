// Keys, taps and the back button, and the accidents that must not become moves.

import { byId } from "./dom.js";
import { cardButtons } from "./hand.js";
import { preferences } from "./preferences.js";
import { commandField, openDrawer } from "./side.js";
import { firstChoice } from "./table.js";

const DOUBLE_TAP = { ms: 400, px: 30 };
/** @type {Record<string, string>} */
const NAMED_KEYS = { F1: "help", F2: "language", Escape: "escape" };
/** @type {Record<string, string>} */
const REPLAY_KEYS = {
  ArrowDown: "down",
  ArrowUp: "up",
  PageDown: "page_down",
  PageUp: "page_up",
  Home: "home",
  End: "end",
};

/**
 * @typedef {object} Game
 * @property {() => GameScreen | undefined} screen Undefined on the page's own screens.
 * @property {Act} act
 * @property {import("./teller.js").Teller} teller
 */

/** @param {Game} game */
export function startInput(game) {
  addEventListener("keydown", (event) => press(event, game));
  // Firefox presses a button when Space comes up, whatever became of its going down.
  addEventListener("keyup", (event) => event.key === " " && isOnCard(event) && event.preventDefault());
  addEventListener("click", dropSecondTaps(), { capture: true });
  byId("play").addEventListener("click", (event) => tap(event, game));
  addEventListener("popstate", () => {
    if (unwinding) followDepth(depth, true);
    else if (game.screen()?.depth) game.act({ choose: "back" });
  });
}

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLElement} */ (event.target);
/** @param {Event} event */
const isOnCard = (event) => cardButtons().includes(targetOf(event));

/** The first tap has been answered by the time of the second, which would land on whatever has come next. */
function dropSecondTaps() {
  const NONE = { time: -Infinity, x: -Infinity, y: 0 };
  let last = NONE;
  return (/** @type {MouseEvent} */ event) => {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    // A key's click has no count.
    if (!event.detail) return;
    // The system may allow longer for a double click.
    const soon = time - last.time < DOUBLE_TAP.ms || event.detail === 2;
    if (soon && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.px) {
      event.preventDefault();
      event.stopPropagation();
    } else last = targetOf(event).closest("[data-id]:not([data-repeats]), #stock") ? { time, x, y } : NONE;
  };
}

/** @param {MouseEvent} event @param {Game} game */
function tap(event, { act, teller }) {
  const button = /** @type {HTMLElement | null} */ (targetOf(event).closest("[data-id]"));
  const id = button?.dataset.id;
  if (teller.behind && event.detail && id !== "menu" && !button?.hasAttribute("data-repeats")) teller.skip();
  else if (id) act({ choose: id });
  else if (targetOf(event).closest("#stock")) act({ choose: "draw" });
}

/** @param {KeyboardEvent} event @param {Game} game */
function press(event, game) {
  const screen = game.screen();
  if (!screen || event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
  const action = meaning(event, screen, game);
  const moves = event.key.startsWith("Arrow");
  if (action || (event.repeat && event.key === "Enter")) event.preventDefault();
  // A held key acts once.
  if (action && (moves || !event.repeat)) action();
}

/** @param {KeyboardEvent} event @param {GameScreen} screen @param {Game} game @returns {(() => void) | undefined} */
function meaning(event, screen, { act, teller }) {
  const [key, target] = [event.key, targetOf(event)];
  const send = (/** @type {string} */ name) => () => act({ key: name });
  if (key === "Escape" && target.closest("#side") && screen.position) {
    return () => {
      teller.cut();
      openDrawer(false);
      firstChoice().focus();
    };
  }
  if (key in NAMED_KEYS) return send(NAMED_KEYS[key]);
  if (target.closest("input, select, #log-box")) return undefined;
  const isLetter = [...key].length === 1 && key !== " " && preferences.letters === "on";
  if (!screen.position) return isLetter && screen.asks === "yes-or-no" ? send(key) : undefined;
  if (isLetter) return key === "/" ? () => commandField.focus() : send(key);
  // Space is the game's key, and never plays a card just because it has the focus.
  if (key === " " && (isOnCard(event) || !target.closest("button")))
    return teller.behind ? () => teller.skip() : send("space");
  if (key === "Enter" && !target.closest("button")) return send("enter");
  if (screen.screen === "replay" && key in REPLAY_KEYS) return send(REPLAY_KEYS[key]);
  const there = cardReached(key, target);
  return there && (() => there.focus());
}

/** @param {string} key @param {HTMLElement} from @returns {HTMLElement | undefined} */
function cardReached(key, from) {
  const cards = cardButtons();
  const place = cards.indexOf(from);
  if (key === "ArrowRight") return cards[Math.min(place + 1, cards.length - 1)];
  if (key === "ArrowLeft") return cards.at(place < 0 ? -1 : Math.max(place - 1, 0));
  return place < 0 ? undefined : { Home: cards[0], End: cards.at(-1) }[key];
}

let depth = 0;
let unwinding = false;

/** While a menu is open the browser has one step to go back, and that closes the menu. @param {number} now */
export function followDepth(now, unwound = false) {
  depth = now;
  unwinding &&= !unwound;
  if (unwinding) return;
  if (depth && !history.state) history.pushState("menu", "");
  else if (!depth && history.state) {
    unwinding = true;
    history.back();
  }
}
