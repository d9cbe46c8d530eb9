// Words for the ear: through the one live region, and in the browser's own voice if that was asked for.

import { runs } from "./alphabets.js";
import { byId, setText } from "./dom.js";
import { preferences } from "./preferences.js";

/** Long enough for a move of the focus to be reported first, so that it cannot cut the news off. */
const AFTER_FOCUS_MS = 120;
/** How long the first moves of a lap wait for the rest. */
const GATHER_MS = 1200;
/** About what browsers speak at their usual rate. */
const WORDS_A_MINUTE = 180;

/** @type {string[]} */
let unsaid = [];
let timer = 0;
let odd = false;

/** For a screen reader. @param {string[]} texts @param {boolean} moreComing */
export function announce(texts, moreComing = false) {
  unsaid.push(...texts.filter(Boolean));
  clearTimeout(timer);
  if (!unsaid.length) return;
  timer = setTimeout(
    () => {
      // Orca drops a text that is the same as the last.
      odd = !odd;
      setText(byId("live"), unsaid.join(" ") + (odd ? "\u00a0" : ""));
      unsaid = [];
    },
    moreComing ? GATHER_MS : AFTER_FOCUS_MS,
  );
}

export const hasVoice = () => preferences.speech === "voice" && "speechSynthesis" in window;

/**
 * Settles when it has been said, or cut off.
 * @param {string} text @param {Sound} sound @param {string} language @returns {Promise<unknown>}
 */
export async function speak(text, sound, language = document.documentElement.lang) {
  if (!hasVoice() || !text || !sound.volume) return;
  // They are all queued at once, so that one cut ends them all.
  return Promise.all(runs(text, language).map(({ words, lang }) => utter(words, sound, lang ?? language)));
}

/** @param {string} text @param {Sound} sound @param {string} language */
function utter(text, sound, language) {
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, { lang: language, rate: sound.rate / WORDS_A_MINUTE, volume: sound.volume / 100 });
  return new Promise((settle) => {
    utterance.onend = utterance.onerror = settle;
    // Some browsers never report the end. This allows twice the time that the words need.
    setTimeout(settle, 1000 + (text.length * 24000) / sound.rate);
    speechSynthesis.speak(utterance);
  });
}

export function hush() {
  if (hasVoice()) speechSynthesis.cancel();
}
