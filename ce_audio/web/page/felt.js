// The other players and the piles, and the cards that travel between them.

import { byId, capital, find, html, picture, setAttributes, setText, setVariables, sync } from "./dom.js";
import { face } from "./faces.js";

const MOST_BACKS = 7;
const FLIGHT = { duration: 340, easing: "cubic-bezier(.2, .8, .3, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const seats = byId("seats");

/** The one seat that this page plays, if it is not shared. @param {Position} position */
export function ownSeat({ players }) {
  const here = players.flatMap((player, seat) => (player.here ? [seat] : []));
  return here.length === 1 ? here[0] : undefined;
}

/** As they sit, clockwise from the player. @param {TableScreen} screen */
export function showSeats({ position, captions }) {
  const [own, count] = [ownSeat(position), position.players.length];
  const order = position.players.map((_, place) => (place + (own ?? -1) + 1) % count);
  const others = own === undefined ? count : count - 1;
  seats.dataset.crowd = others > 5 ? "large" : others > 3 ? "middling" : "small";
  sync(seats, order, String, makeSeat, (element, seat, place) => {
    const name = captions.names[seat];
    setAttributes(element, { class: seat === own ? "own" : "seat", "data-seat": seat });
    setVariables(element, {
      hue: 20 + seat * 67,
      arc: others > 1 ? ((2 * place) / (others - 1) - 1) ** 2 : 0,
    });
    setText(find(element, ".unseen"), captions.players[seat]);
    setText(find(element, ".initial"), [...name][0] ?? "");
    setText(find(element, ".name"), name);
    setText(find(element, ".score"), String(position.players[seat].score));
  });
}

function makeSeat() {
  const part = (/** @type {string} */ name) => html("span", { class: name });
  const avatar = html("span", { class: "avatar" }, part("backs"), part("initial"), part("count"));
  const plate = html("span", { class: "plate" }, part("name"), part("score"));
  return html(
    "li",
    {},
    part("unseen"),
    html("span", { class: "player", "aria-hidden": "true" }, avatar, plate),
  );
}

/** @param {Frame} frame @param {number | undefined} active @param {Captions} captions */
export function showFrame(frame, active, captions) {
  frame.counts.forEach((count, seat) => {
    const element = seatOf(seat);
    if (!element) return;
    setAttributes(element, { "data-active": seat === active, "data-last": count === 1 });
    setText(find(element, ".count"), String(count));
    const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, (_, place) => place);
    sync(
      find(element, ".backs"),
      backs,
      String,
      () => html("span", { class: "back" }),
      (back, place) => setVariables(back, { place: place - (backs.length - 1) / 2 }),
    );
  });
  setText(byId("left"), String(frame.stock));
  setAttributes(byId("stock"), { "data-empty": !frame.stock });
  showDiscards([...frame.beneath, frame.top]);
  const suits = frame.suit ? [frame.suit] : [];
  sync(
    byId("force"),
    suits,
    (suit) => captions.suits[suit],
    (suit) =>
      html(
        "span",
        {},
        html("span", { class: `disc ${suit}` }, picture(suit, "pip")),
        capital(captions.suits[suit]),
      ),
  );
  setText(byId("penalty"), frame.penalty ? `+${frame.penalty}` : "");
  setAttributes(byId("direction"), {
    "data-reversed": !frame.clockwise,
    "data-idle": frame.counts.length < 3,
  });
}

/** @param {Card[]} cards */
function showDiscards(cards) {
  // A card keeps its element as it sinks. Two decks can put the same card there twice.
  const keyOf = (/** @type {Card} */ card, /** @type {number} */ place) =>
    `${card.id} ${card.rank} ${cards.slice(0, place).filter(({ id }) => id === card.id).length}`;
  sync(
    byId("discards"),
    cards,
    keyOf,
    (card) => html("span", {}, face(card)),
    (element, card, place) => {
      // Each lies at an angle of its own, so that the pile does not shift as it grows.
      const tilt = ([...card.id].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 9) - 4;
      setVariables(element, {
        tilt: `${place === cards.length - 1 ? tilt : tilt * 2 + (place % 2 ? 13 : -13)}deg`,
      });
    },
  );
}

/** @param {number | undefined} seat @returns {HTMLElement | null} */
const seatOf = (seat) => seats.querySelector(`[data-seat="${seat}"]`);

/** Where a seat's cards are. @param {number | undefined} seat */
const cardsOf = (seat) => seats.querySelector(`.seat[data-seat="${seat}"] .avatar`) ?? byId("hand");

/** @param {Message} message */
export function fly({ event, seat, cues }) {
  if (calm.matches) return;
  const top = byId("discards").lastElementChild;
  if (event === "played" && top) {
    top.animate({ translate: [offset(top, cardsOf(seat)), "0 0"], scale: [0.45, 1] }, FLIGHT);
  } else if (event === "drew" || cues.includes("draw")) {
    const back = byId("stock").appendChild(html("span", { class: "back" }));
    const path = { translate: ["0 0", offset(back, cardsOf(seat))], scale: [1, 0.4], opacity: [1, 1, 0] };
    back.animate(path, { ...FLIGHT, duration: 480 }).onfinish = () => back.remove();
  }
}

/** From the middle of one to that of the other. @param {Element} from @param {Element} to */
function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `${(b.left + b.right - a.left - a.right) / 2}px ${(b.top + b.bottom - a.top - a.bottom) / 2}px`;
}
