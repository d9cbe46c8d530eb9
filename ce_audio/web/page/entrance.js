// The page's own screens, for when there is no game to show yet, or no longer.

import { words } from "./words.js";

/** @param {string} screen @param {string} title @param {Partial<GameScreen>} rest @returns {GameScreen} */
const own = (screen, title, rest) => ({
  screen,
  title,
  asks: "item",
  prompt: "",
  items: [],
  notes: [],
  depth: 0,
  ...rest,
});

/** @param {string} id @param {string} label */
const button = (id, label) => ({ id, label, enabled: true });

/** A page cannot tell whether a screen reader is reading it. */
export const welcome = () =>
  own("welcome", words.welcome, {
    items: ["reader", "voice", "none"].map((id) => button(id, words[`welcome-${id}`])),
  });

/** @param {DoorAnswer} answer */
export const locked = ({ codes, why }) =>
  codes
    ? own("code", words.code, { asks: "text", notes: why ? [{ message: why, event: "refusal" }] : [] })
    : own("locked", why || words.locked, {});

/** @param {string} why */
export const closed = (why) => own("closed", why || words.game, { items: [button("start", words.again)] });
