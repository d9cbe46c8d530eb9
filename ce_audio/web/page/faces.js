// Draws a card, 100 units wide and 140 high.

import { byId, find, html, svg } from "./dom.js";

const [LEFT, CENTRE, RIGHT] = [40.5, 50, 59.5];
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @param {number[]} rows */
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [CENTRE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(42, 98),
  3: singles(36, 70, 104),
  4: pairs(42, 98),
  5: [...pairs(40, 100), ...singles(70)],
  6: pairs(36, 70, 104),
  7: [...pairs(32, 70, 108), ...singles(51)],
  8: [...pairs(32, 70, 108), ...singles(51, 89)],
  9: [...pairs(28, 54, 86, 112), ...singles(70)],
  10: [...pairs(27, 59, 81, 113), ...singles(43, 97)],
};
/** @type {Record<string, string>} */
const EFFECTS = { skip: "i-skip", reverse: "i-reverse", again: "i-round", cancel: "i-cross" };

/**
 * A copy of the shape, which costs a browser far less than a reference to it.
 * @param {string} symbol @param {number} x @param {number} y @param {number} size
 */
function mark(symbol, x, y, size, turned = false) {
  const d = find(byId(symbol), "path").getAttribute("d") ?? "";
  return svg("path", {
    d,
    transform: `translate(${x} ${y}) scale(${(turned ? -size : size) / 100}) translate(-50 -50)`,
  });
}

/** @param {Card} card @param {string} pip */
function corner(card, pip) {
  const narrowed = card.rank.length > 1 ? { textLength: 25, lengthAdjust: "spacingAndGlyphs" } : {};
  return [svg("text", { x: 16.5, y: 31, ...narrowed }, card.rank), mark(pip, 16.5, 45, 19)];
}

/** @param {Card} card @param {string} pip */
function body(card, pip) {
  const rank = card.suit ? card.id.slice(0, -1) : "jk";
  const panel = svg("rect", { class: "panel", x: 30, y: 15, width: 40, height: 110, rx: 4 });
  if (rank in PIPS)
    return [panel, ...PIPS[rank].map(([x, y]) => mark(pip, x, y, Number(rank) < 4 ? 25 : 16.5, y > 70))];
  if (rank === "a") return [svg("circle", { class: "halo", cx: 50, cy: 70, r: 26 }), mark(pip, 50, 70, 36)];
  const half = { href: `#court-${rank}`, x: 30, y: 19.2, width: 40, height: 51 };
  return [
    panel,
    svg("use", half),
    svg("use", { ...half, transform: UPSIDE_DOWN }),
    svg("path", { class: "halo", d: "M30 70h40" }),
  ];
}

/** What the card does, where a fanned hand still shows it. @param {Card} card */
function badge({ wild, effect = "" }) {
  const count = effect.match(/\d+/);
  const icon =
    effect in EFFECTS && svg("use", { href: `#${EFFECTS[effect]}`, x: 9, y: 63, width: 14, height: 14 });
  const sign = wild
    ? mark("star", 16, 70, 14)
    : icon || (count && svg("text", { x: 16, y: 74.5 }, `+${count[0]}`));
  return sign
    ? svg("g", { class: wild ? "badge wild" : "badge" }, svg("circle", { cx: 16, cy: 70, r: 10.5 }), sign)
    : undefined;
}

/** @param {Card} card */
export function face(card) {
  const pip = card.suit ?? "star";
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 140" },
    card.wild && svg("rect", { class: "gilding", x: 2, y: 2, width: 96, height: 136, rx: 7 }),
    svg(
      "g",
      { class: "detail" },
      ...body(card, pip),
      svg("g", { transform: UPSIDE_DOWN }, ...corner(card, pip)),
    ),
    svg("g", { class: "plain" }, mark(pip, 66, 104, 52)),
    svg("g", { class: "corner" }, ...corner(card, pip)),
    badge(card),
  );
  // What moves is a plain box, which a browser can animate without drawing the card again.
  return html("span", { class: `face ${card.suit ?? "joker"}`, "aria-hidden": "true" }, drawing);
}

/** Changes whenever the face would. @param {Card} card */
export const look = (card) => `${card.id} ${card.rank} ${card.wild} ${card.effect}`;
