// Joins the connection to the eye, the ear and the hand. The rules and the sentences are all the server's.

import { Connection } from "./connection.js";
import { playCues } from "./cues.js";
import { byId } from "./dom.js";
import { closed, locked, welcome } from "./entrance.js";
import { followDepth, startInput } from "./input.js";
import { prefer, preferences } from "./preferences.js";
import { speakFocus } from "./self-voicing.js";
import { showSide, startSide } from "./side.js";
import { announce, speak } from "./speech.js";
import { shake, stage } from "./table.js";
import { Teller } from "./teller.js";
import { show } from "./view.js";
import { useWords, words } from "./words.js";

const teller = new Teller(stage);
/** The game's screen, while it is the one in sight. @type {GameScreen | undefined} */
let screen;
/** Those that came before the player had said who speaks. @type {Update[]} */
let held = [];
let chosen = "";
let farewell = "";

const connection = new Connection({
  door(answer) {
    if (!screen) useWords(answer.words, answer.language);
    if (answer.admitted) return;
    showOwn(locked(answer), ({ type }) => connection.knock(type));
    if (answer.codes) say(answer.why);
  },

  update(update) {
    if (update.words) useWords(update.words, update.language);
    teller.sound = update.sound;
    if (preferences.speech) return present(update);
    held.push(update);
    showOwn(welcome(), ({ choose = "" }) => {
      prefer("speech", choose);
      held.forEach(present);
      held = [];
    });
  },

  reach(reachable) {
    const banner = byId("offline");
    if (banner.hidden === reachable || !words.offline) return;
    banner.hidden = reachable;
    banner.textContent = words.offline;
    say(reachable ? words.online : words.offline);
  },

  closed(crowded, why) {
    showOwn(closed(crowded ? words.elsewhere : why || farewell), () => connection.knock());
  },
});

/** @param {Update} update */
function present(update) {
  const { messages } = update;
  const texts = messages.map((message) => message.message);
  if (update.screen.screen === "closed") {
    farewell = texts.join(" ");
    return;
  }
  screen = update.screen;
  showSide(update);
  show(screen, act, true);
  followDepth(screen.depth);
  if (chosen && messages.some((message) => message.event === "refusal")) shake(chosen);
  chosen = "";
  teller.tell(update.quiet ? [] : messages);
  if (!update.quiet) announce(texts, update.busy);
}

/** @param {GameScreen} own @param {Act} answer */
function showOwn(own, answer) {
  screen = undefined;
  teller.cut();
  show(own, answer, false);
}

/** Gives whether it could be sent. @param {Order} order */
function act(order) {
  const item = screen?.items.find((each) => each.id === order.choose);
  teller.cut();
  chosen = order.choose ?? "";
  if (!item?.cues || item.enabled) return connection.send(order);
  playCues(item.cues, teller.sound);
  return true;
}

/** @param {string} text */
function say(text) {
  announce([text]);
  speak(text, teller.sound);
}

/** The secret is taken out of the address, so that no bookmark or history holds it. */
function enter() {
  const secret = location.hash.slice(1);
  if (secret) history.replaceState(null, "", location.pathname);
  connection.knock(secret);
}

addEventListener("hashchange", () => location.hash && enter());

speakFocus(teller, () => Boolean(screen?.position));
startSide(act);
startInput({ screen: () => screen, act, teller });
enter();
