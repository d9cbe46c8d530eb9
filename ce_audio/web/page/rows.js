// One item of a menu, as the control that suits it.

import { capital, find, html, picture, setAttributes, setText, sync } from "./dom.js";
import { hasVoice } from "./speech.js";
import { words } from "./words.js";

const TO_BE_TYPED = "\n";
/** @type {Record<string, string>} */
const ICONS = {
  rematch: "i-round",
  "new-match": "i-plus",
  "this-match": "i-cards",
  ladder: "i-ladder",
  daily: "i-calendar",
  friends: "i-people",
  tutorial: "i-book",
  "past-matches": "i-clock",
  statistics: "i-chart",
  settings: "i-sliders",
  help: "i-help",
  language: "i-globe",
  phones: "i-phone",
  quit: "i-leave",
  sound: "i-sound",
  wording: "i-log",
};
let controls = 0;

/** @param {Item} item */
function kindOf({ field, enabled, cues }) {
  // Where one stray arrow would do too much, the options open as a list.
  if (!field?.steps) return enabled || cues ? "button" : "line";
  const ids = field.options.map((option) => option.id).join();
  return ids === "on,off" ? "switch" : ids ? "select" : "text";
}

/** @param {Element} list @param {Item[]} items @param {Act} act @param {string} current */
export function showRows(list, items, act, current = "") {
  sync(
    list,
    items,
    (item) => `${kindOf(item)} ${item.id}`,
    (item) => makeRow(item, act),
    (row, item) => {
      setText(find(row, ".label"), capital(item.label));
      if (kindOf(item) === "button") {
        setText(find(row, ".value"), item.value ?? "");
        setAttributes(find(row, "button"), { "aria-current": item.id === current && "true" });
      } else if (item.field) showField(row, item, item.field);
    },
  );
}

/** @param {Item} item @param {Act} act */
function makeRow(item, act) {
  const [kind, choose] = [kindOf(item), item.id];
  if (kind === "line") {
    // With no screen reader, only the focus can have a line read.
    return html("li", { class: "line", tabindex: hasVoice() && 0 }, html("span", { class: "label" }));
  }
  if (kind === "button") {
    const icon = item.cues ? "i-sound" : ICONS[item.id];
    const parts = [html("span", { class: "label" }), " ", html("span", { class: "value" })];
    const button = html(
      "button",
      { "data-id": choose },
      icon && picture(icon),
      ...parts,
      picture("i-onward", "icon onward"),
    );
    button.onclick = () => act({ choose });
    return html("li", {}, button);
  }
  const id = `control-${++controls}`;
  const attributes = {
    id,
    "data-id": choose,
    "data-repeats": true,
    "aria-describedby": item.about && `${id}-about`,
  };
  const input =
    kind === "switch" ? { type: "checkbox", role: "switch" } : { maxlength: 300, autocomplete: "off" };
  const control = kind === "select" ? html("select", attributes) : html("input", { ...attributes, ...input });
  control.onchange = () => {
    const value =
      control instanceof HTMLInputElement && kind === "switch"
        ? control.checked
          ? "on"
          : "off"
        : control.value;
    // An empty order brings the value back.
    act(value === TO_BE_TYPED ? { choose, typed: true } : value.trim() ? { choose, value } : {});
    control.dataset.sent = "";
  };
  const more =
    item.opens && html("button", { class: "round", "data-id": `${choose} more` }, picture("i-onward"));
  if (more) more.onclick = () => act({ choose });
  const caption = html(
    "div",
    {},
    html("label", { class: "label", for: id }),
    html("p", { id: `${id}-about`, class: "about" }),
  );
  return html("li", { class: "field" }, caption, control, more);
}

/** @param {HTMLElement} row @param {Item} item @param {Field} field */
function showField(row, item, field) {
  const control = find(row, "select, input");
  setText(find(row, ".about"), item.about ?? "");
  if (item.opens) setAttributes(find(row, "button"), { "aria-label": `${words.more}: ${item.label}` });
  if (control instanceof HTMLSelectElement) {
    const listed = field.options.some((option) => option.id === field.chosen);
    const options = [
      ...(listed ? [] : [{ id: field.chosen, label: item.value ?? "" }]),
      ...field.options,
      ...(field.typed && !item.opens ? [{ id: TO_BE_TYPED, label: words.type }] : []),
    ];
    sync(
      control,
      options,
      (option) => option.id,
      ({ id }) => html("option", { value: id }),
      (element, option) => setText(element, capital(option.label)),
    );
    if (control.value !== field.chosen) control.value = field.chosen;
  } else if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = field.chosen === "on";
    control.dataset.value = field.options.find((option) => option.id === field.chosen)?.label;
  } else if (
    control instanceof HTMLInputElement &&
    (control !== document.activeElement || "sent" in control.dataset)
  ) {
    // What is still being typed is left alone.
    control.value = item.value ?? "";
  }
  delete control.dataset.sent;
}
