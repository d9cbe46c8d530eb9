// The page's labels, which all come from the server.

import { findAll, setAttributes, setText } from "./dom.js";

/** @type {Record<string, string>} */
export const words = {};

/** @param {Record<string, string>} given @param {string} language */
export function useWords(given, language) {
  Object.assign(words, given);
  // With the region, a screen reader and the browser choose the player's own accent.
  document.documentElement.lang =
    navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
  document.title = words.game;
  for (const each of findAll(document, "[data-word]")) setText(each, words[each.dataset.word ?? ""]);
  for (const each of findAll(document, "[data-label]"))
    setAttributes(each, { "aria-label": words[each.dataset.label ?? ""] });
}
