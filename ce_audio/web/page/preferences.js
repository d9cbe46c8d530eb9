// What belongs to this browser and not to the player: who speaks, and how the page looks.

import { words } from "./words.js";

const STORE = "ce-audio";
const SWITCH = ["on", "off"];
const OPTIONS = {
  speech: ["reader", "voice", "none"],
  colours: ["auto", "light", "dark"],
  large: SWITCH,
  four: SWITCH,
  paced: SWITCH,
  letters: SWITCH,
};
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** `speech` is empty until it has been asked. @type {Record<string, string>} */
export const preferences = {
  speech: "",
  colours: "auto",
  large: "off",
  four: "off",
  paced: "on",
  letters: "on",
};

/** @param {string} name @param {string} value */
export function prefer(name, value) {
  preferences[name] = value;
  apply();
  try {
    localStorage.setItem(STORE, JSON.stringify(preferences));
  } catch {
    // With storage turned off, it holds for this visit.
  }
}

/** As fields, like the game's own settings. @returns {Item[]} */
export function preferenceItems() {
  return Object.entries(OPTIONS).map(([name, ids]) => ({
    id: name,
    label: words[name],
    enabled: true,
    field: {
      chosen: preferences[name],
      options: ids.map((id) => ({ id, label: words[`${name}-${id}`] })),
      typed: false,
      steps: true,
    },
  }));
}

function apply() {
  const { colours, large, four } = preferences;
  const classes = document.documentElement.classList;
  classes.toggle("dark", colours === "auto" ? prefersDark.matches : colours === "dark");
  classes.toggle("large", large === "on");
  classes.toggle("four", four === "on");
}

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(STORE) ?? "{}"));
} catch {
  // The defaults will do.
}
prefersDark.addEventListener("change", apply);
apply();
