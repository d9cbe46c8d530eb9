// The statistics, and the QR code that lets a phone in.

import { html, svg } from "./dom.js";
import { words } from "./words.js";

const QUIET_ZONE = 4;

/** @param {Figures} figures */
export function statistics({ remarks, columns = [], overall = [], caption, rows = [] }) {
  const tiles = columns.map((name, place) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, overall[place])),
  );
  const row = (/** @type {string[]} */ [heading, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, heading), ...cells.map((cell) => html("td", {}, cell)));
  const table = html(
    "table",
    {},
    html("caption", {}, caption),
    html(
      "thead",
      {},
      html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, name))),
    ),
    html("tbody", {}, ...rows.map(row)),
  );
  return html(
    "div",
    { class: "figures" },
    tiles.length > 0 && html("dl", {}, ...tiles),
    ...remarks.map((remark) => html("p", {}, remark)),
    rows.length > 0 &&
      html("div", { class: "wide", role: "group", "aria-label": caption, tabindex: 0 }, table),
  );
}

/** @param {Invitation} invitation */
export function qrCode({ qr }) {
  const squares = qr.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, qr.length + 2 * QUIET_ZONE, qr.length + 2 * QUIET_ZONE].join(
    " ",
  );
  return svg(
    "svg",
    { class: "qr", role: "img", "aria-label": words.qr, viewBox },
    svg("path", { d: squares.join("") }),
  );
}
