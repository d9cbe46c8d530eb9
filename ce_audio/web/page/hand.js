// The hand: a button for each card, fanned, and in more rows when a finger could no longer pick one out.

import { byId, find, findAll, html, setAttributes, setText, setVariables, sync } from "./dom.js";
import { face, look } from "./faces.js";

const MANY = 9;
/** How much of a card's width shows, at the least and at the most. */
const [TIGHTEST, LOOSEST] = [0.42, 0.8];
const NARROWEST_PX = 28;
const hand = byId("hand");
/** Kept, since measuring makes the browser lay the page out. @type {{card: number, hand: number} | undefined} */
let widths;

/** @param {Item[]} items @param {boolean} choosing */
export function showHand(items, choosing) {
  sync(
    hand,
    items,
    (item) => item.id,
    (item) =>
      html(
        "li",
        {},
        html(
          "button",
          { class: "card", "data-id": item.id },
          html("span", { class: "unseen" }),
          html("span"),
        ),
      ),
    (element, item) => {
      const [button, card] = [find(element, "button"), /** @type {Card} */ (item.card)];
      const fit = choosing ? (item.enabled ? "yes" : "no") : undefined;
      setAttributes(button, { "data-fits": fit });
      setText(find(button, ".unseen"), item.description ?? item.label);
      if (button.dataset.look !== look(card)) button.lastChild?.replaceWith(face(card));
      button.dataset.look = look(card);
    },
  );
  if (hand.classList.contains("many") !== items.length > MANY) widths = undefined;
  hand.classList.toggle("many", items.length > MANY);
  layOut();
}

export const cardButtons = () => findAll(hand, "button");

function layOut() {
  const cards = findAll(hand, "li");
  if (!cards.length || !(widths || hand.clientWidth)) return setVariables(hand, { rows: 1 });
  widths ??= { card: cards[0].offsetWidth, hand: hand.clientWidth };
  const width = widths.card;
  const room = widths.hand - width;
  const fitting = Math.max(1, Math.floor(room / Math.max(NARROWEST_PX, width * TIGHTEST)) + 1);
  const rows = Math.ceil(cards.length / fitting);
  const inRow = Math.ceil(cards.length / rows);
  const step = Math.min(width * LOOSEST, room / Math.max(1, inRow - 1));
  hand.classList.toggle("tight", rows > 1 || step < width / 2);
  const spread = rows > 1 ? 0 : Math.min(1, (inRow - 1) / 5);
  setVariables(hand, { rows });
  cards.forEach((card, place) => {
    const row = Math.floor(place / inRow);
    const half = (Math.min(inRow, cards.length - row * inRow) - 1) / 2;
    const fromMiddle = (place % inRow) - half;
    const side = half && (fromMiddle / half) * spread;
    setVariables(find(card, "button"), { step: `${step}px` });
    setVariables(card, { x: `${fromMiddle * step}px`, row, side, drop: side * side });
  });
}

// On the next frame, since laying out can change the size that is being watched.
new ResizeObserver(() => {
  widths = undefined;
  requestAnimationFrame(layOut);
}).observe(hand);
