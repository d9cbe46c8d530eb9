// Any screen without a position: menus, forms, lists and questions. It needs to know none of them by name.

import { byId, capital, find, html, picture, setAttributes, setText, showNotes, sync } from "./dom.js";
import { face } from "./faces.js";
import { qrCode, statistics } from "./figures.js";
import { prefer, preferenceItems } from "./preferences.js";
import { showRows } from "./rows.js";
import { words } from "./words.js";

const sheet = byId("sheet");

/** Changes when another screen has come. @param {GameScreen} screen */
export const identity = (screen) =>
  `${screen.depth} ${screen.screen} ${screen.position ? "table" : screen.asks}`;

/** @param {GameScreen} screen @param {Act} act */
export function showSheet(screen, act) {
  sync(
    sheet,
    [screen],
    identity,
    () => makeSheet(screen, act),
    (paper) => {
      const { title, prompt, invitation, figures } = screen;
      setText(find(paper, "h1"), capital(title || prompt));
      setText(find(paper, ".prompt"), title ? prompt : "");
      setAttributes(find(paper, ".leave"), { "aria-label": words.back });
      showNotes(find(paper, ".notes"), screen.notes);
      sync(find(paper, ".figure"), figures ? [figures] : [], (each) => JSON.stringify(each), statistics);
      sync(
        find(paper, ".code"),
        invitation && screen.depth ? [invitation] : [],
        (each) => each.text,
        (each) => html("div", {}, qrCode(each)),
      );
      // A form ends with its button.
      const items = [...screen.items].sort((a, b) => Number(a.id === "start") - Number(b.id === "start"));
      showRows(find(paper, ".rows"), items, act, screen.focus);
      if (screen.screen === "settings") showPreferences(find(paper, ".device"));
    },
  );
}

/** @param {GameScreen} screen @param {Act} act */
function makeSheet(screen, act) {
  const leave = html(
    "button",
    { class: "round leave", "data-id": "back", hidden: !screen.depth },
    picture("i-back"),
  );
  leave.onclick = () => act({ choose: "back" });
  const part = (/** @type {string} */ name) => html("div", { class: name });
  return html(
    "div",
    { class: "paper", "data-screen": screen.screen, "data-asks": screen.asks },
    !screen.depth && emblem(),
    html("div", { class: "head" }, html("h1", { id: "title", tabindex: -1 }), leave),
    html("p", { class: "prompt" }),
    part("notes"),
    part("figure"),
    part("code"),
    screen.asks === "text" && textForm(screen, act),
    html("ul", { class: "rows" }),
    screen.screen === "settings" &&
      html("div", { class: "device" }, html("h2"), html("ul", { class: "rows" })),
  );
}

function emblem() {
  const eights = ["clubs", "diamonds", "spades", "hearts"].map((suit) =>
    face({ id: `8${suit[0]}`, label: "", rank: "8", suit, wild: false }),
  );
  return html(
    "div",
    { class: "emblem" },
    html("div", {}, ...eights),
    html("p", { "data-word": "game" }, words.game),
  );
}

/** @param {GameScreen} screen @param {Act} act */
function textForm(screen, act) {
  const inputmode = screen.screen === "code" && "numeric";
  const input = html("input", { "aria-labelledby": "title", maxlength: 300, autocomplete: "off", inputmode });
  const form = html("form", {}, input, html("button", { class: "pill", "data-leads": true }, words.ok));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) act({ type: input.value });
  };
  return form;
}

/** @param {HTMLElement} section */
function showPreferences(section) {
  setText(find(section, "h2"), words.device);
  showRows(find(section, "ul"), preferenceItems(), ({ choose = "", value = "" }) => prefer(choose, value));
}

/** Where the focus goes on a sheet that has just opened. */
export const sheetStart = () => find(sheet, "form input") ?? find(sheet, "h1");
