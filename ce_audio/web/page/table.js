// A screen that has a position: a match, a lesson or a replay.

import {
  byId,
  capital,
  find,
  html,
  picture,
  setAttributes,
  setText,
  setVariables,
  showNotes,
  sync,
} from "./dom.js";
import { fly, ownSeat, showFrame, showSeats } from "./felt.js";
import { cardButtons, showHand } from "./hand.js";

/** By screen, the buttons that a picture says enough about. @type {Record<string, Record<string, string>>} */
const PICTURED = {
  match: { repeat: "i-repeat" },
  lesson: { quit: "i-leave" },
  replay: {
    "previous-round": "i-first",
    previous: "i-back",
    next: "i-onward",
    "next-round": "i-last",
    quit: "i-leave",
  },
};
/** By screen, those that stand out though they are not moves. @type {Record<string, string[]>} */
const LEADING = { match: ["new", "last"], lesson: ["hand", "repeat"] };
const play = byId("play");

/** @type {TableScreen | undefined} */
let now;

/** All that can be read or chosen. The felt follows at the teller's pace. @param {TableScreen} screen */
export function showTable(screen) {
  const { items, asks, captions } = (now = screen);
  const others = items.filter((item) => !item.card && !item.suit);
  const stuck = items.some((item) => item.id === "draw") && !items.some((item) => item.card && item.enabled);
  setAttributes(play, {
    "data-screen": screen.screen,
    "data-asks": asks,
    "data-stuck": stuck,
    "data-ended": captions.standings.length > 0,
    "data-shared": ownSeat(screen.position) === undefined,
  });
  setText(byId("where"), `${captions.round} · ${capital(screen.title)}`);
  setText(byId("prompt"), screen.prompt || captions.headline);
  setText(byId("piles"), captions.piles);
  showSeats(screen);
  showHand(
    items.filter((item) => item.card),
    asks === "move" || asks === "play-or-not",
  );
  showButtons(
    byId("suits"),
    items.filter((item) => item.suit),
    screen,
  );
  showButtons(
    byId("choices"),
    others.filter((item) => item.id !== "menu"),
    screen,
  );
  showButtons(
    byId("corner"),
    others.filter((item) => item.id === "menu"),
    screen,
  );
  const notes = byId("notes");
  showNotes(notes, screen.notes);
  setAttributes(notes, { tabindex: screen.notes.length > 0 && notes.scrollHeight > notes.clientHeight && 0 });
  showResult(screen);
}

/** @param {Element} parent @param {Item[]} items @param {TableScreen} screen */
function showButtons(parent, items, screen) {
  const make = (/** @type {Item} */ item) => {
    const symbol = item.id === "menu" ? "i-menu" : PICTURED[screen.screen]?.[item.id];
    if (item.suit)
      return html("button", { class: `suit ${item.suit}` }, picture(item.suit, "pip"), html("span"));
    if (symbol)
      return html(
        "button",
        { class: "round", "data-repeats": screen.screen === "replay" && /^(previous|next)/.test(item.id) },
        picture(symbol),
      );
    return html("button", { class: "pill" }, item.id === "hint" && picture("i-bulb"), html("span"));
  };
  sync(
    parent,
    items,
    (item) => `${screen.screen} ${item.id}`,
    make,
    (button, item) => {
      const text = button.querySelector("span");
      const leads = item.move || LEADING[screen.screen]?.includes(item.id);
      setAttributes(button, {
        "data-id": item.id,
        "data-leads": leads,
        "aria-label": (item.suit || !text) && item.label,
      });
      if (text) setText(text, capital(item.suit ? screen.captions.suits[item.suit] : item.label));
    },
  );
}

/** @param {TableScreen} screen */
function showResult({ position, captions }) {
  byId("result").hidden = !captions.standings.length;
  setText(byId("winner"), captions.headline);
  const most = Math.max(1, ...position.players.map((player) => player.score));
  const make = () =>
    html("li", {}, html("span", { class: "name" }), " ", html("span", { class: "bar-of" }), html("b"));
  sync(byId("standings"), captions.standings, String, make, (row, seat) => {
    const { score, here } = position.players[seat];
    setAttributes(row, { "data-here": here });
    setVariables(row, { hue: 20 + seat * 67, share: score / most });
    setText(find(row, ".name"), captions.names[seat]);
    setText(find(row, "b"), String(score));
  });
  showNotes(
    byId("ending"),
    captions.ending.map((message) => ({ message })),
  );
}

/** What the teller shows moves on. */
export const stage = {
  /** @param {Message} message */
  showMove(message) {
    if (!now || !message.table) return;
    play.classList.add("behind");
    // At the verbosity `swift` an ordinary move has no words.
    setText(byId("headline"), message.message || now.captions.names[message.seat ?? -1] || "");
    showFrame(message.table, message.seat, now.captions);
    fly(message);
  },

  showNow() {
    if (!now) return;
    const { position, captions } = now;
    play.classList.remove("behind");
    setText(byId("headline"), captions.headline);
    const counts = position.players.map((player) => player.cards);
    showFrame({ ...position, counts }, captions.standings.length ? undefined : position.turn, captions);
  },

  /** @param {number | undefined} seat */
  isOwn: (seat) => seat !== undefined && Boolean(now?.position.players[seat]?.here),
};

/** The button that the screen is really asking about, when that is not a card. @returns {HTMLElement | null} */
export const question = () =>
  play.querySelector(".suit, [data-id=show-hand], [data-asks=next-round] [data-id=next], [data-id=new]");

/** Where the focus goes when it has nowhere better. @returns {HTMLElement} */
export function firstChoice() {
  const selectors = [
    "[data-screen=lesson] [data-leads]",
    "[data-fits=yes]",
    "[data-id=draw]",
    "[data-screen=replay] [data-id=next]",
    "[data-leads]",
  ];
  const found = selectors.map((selector) => find(play, selector)).find(Boolean);
  return question() ?? found ?? cardButtons()[0] ?? byId("turn");
}

/** @param {string} id */
export function shake(id) {
  const card = cardButtons().find((button) => button.dataset.id === id);
  navigator.vibrate?.(60);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    card?.animate({ rotate: ["0deg", "-4deg", "4deg", "-3deg", "2deg", "0deg"] }, 320);
  }
}
