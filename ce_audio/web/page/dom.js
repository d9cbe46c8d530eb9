// Makes and updates elements. Whatever is given as a string becomes text, never markup.

import { runs } from "./alphabets.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Only what differs is touched, since a screen reader may speak of any change.
 * @param {Element} element @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.replaceChildren(marked(text));
}

/** Words in another alphabet are given their language, or a screen reader would spell them. @param {string} text */
function marked(text) {
  const parts = runs(text);
  if (!parts.some(({ lang }) => lang)) return text;
  // In one span, or a flexible box would lay the parts out one by one.
  const whole = document.createElement("span");
  for (const { words, lang } of parts)
    whole.append(lang ? Object.assign(document.createElement("span"), { lang, textContent: words }) : words);
  return whole;
}

/** @param {HTMLElement | SVGElement} element @param {Record<string, string | number>} variables */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  setAttributes(element, attributes);
  for (const child of children) {
    // A drawing can hold no span.
    if (typeof child === "string" && element instanceof HTMLElement) element.append(marked(child));
    else if (child) element.append(child);
  }
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** @param {string} symbol @param {string} kind */
export const picture = (symbol, kind = "icon") =>
  svg("svg", { class: kind, "aria-hidden": "true" }, svg("use", { href: `#${symbol}` }));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Makes the children match `things`. An element lasts as long as its key, and the focused one is never moved.
 * @template T
 * @param {Element} parent @param {T[]} things @param {(thing: T, place: number) => string} keyOf
 * @param {(thing: T) => HTMLElement} make @param {(element: HTMLElement, thing: T, place: number) => void} update
 */
export function sync(parent, things, keyOf, make, update = () => {}) {
  const children = /** @type {HTMLElement[]} */ ([...parent.children]);
  const old = new Map(children.map((child) => [child.dataset.key, child]));
  const wanted = things.map((thing, place) => {
    const key = keyOf(thing, place);
    const element = old.get(key) ?? make(thing);
    element.dataset.key = key;
    update(element, thing, place);
    return element;
  });
  for (const child of children) if (!wanted.includes(child)) child.remove();
  wanted.forEach((element, place) => {
    if (!element.contains(document.activeElement)) {
      if (parent.children[place] !== element) parent.insertBefore(element, parent.children[place] ?? null);
    } else while (parent.children[place] !== element) parent.append(parent.children[place]);
  });
}

/** @param {Element} parent @param {Note[]} notes */
export function showNotes(parent, notes) {
  sync(
    parent,
    notes,
    (note, place) => `${place} ${note.message}`,
    (note) => html("p", { "data-event": note.event }, note.message),
  );
}

/** @param {ParentNode} parent @param {string} selector */
export const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {ParentNode} parent @param {string} selector */
export const findAll = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
