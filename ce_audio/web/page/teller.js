// Goes through the messages one at a time: shows each move, plays its cues, and speaks it if the browser speaks.
// A screen reader is given the whole lap at once, and is never kept waiting by any of this.

import { playCues, stopCues } from "./cues.js";
import { preferences } from "./preferences.js";
import { hasVoice, hush, speak } from "./speech.js";

const OWN_MOVE_MS = 450;
const MOVE_MS = 900;
const HURRIED_MOVE_MS = 550;
const LONG_LAP = 5;
const NOT_SHOWN = ["dealt", "round-over", "match-over"];

/**
 * @typedef {object} Stage
 * @property {(message: Message) => void} showMove
 * @property {() => void} showNow
 * @property {(seat: number | undefined) => boolean} isOwn
 */

export class Teller {
  /** @type {Sound} */
  sound = { cues: 0, stereo: true, rate: 200, volume: 100 };
  /** The table is behind the game, showing moves that have been made. */
  behind = false;
  /** @type {Message[]} */
  #queue = [];
  /** @type {object | undefined} */
  #telling;
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {Message[]} messages */
  tell(messages) {
    this.#queue.push(...messages);
    if (!this.#telling) this.#goOn((this.#telling = {}));
    else if (!this.behind) this.#stage.showNow();
  }

  /** Go straight to what is asked. */
  skip() {
    const last = this.#queue.slice(-1).filter((message) => !isShown(message));
    this.cut();
    this.tell(last);
  }

  cut() {
    this.#queue = [];
    this.#telling = undefined;
    hush();
    stopCues();
    if (this.behind) this.#catchUp();
  }

  /** @param {object} telling */
  async #goOn(telling) {
    while (this.#telling === telling) {
      const message = this.#queue.shift();
      const pause = message ? this.#show(message) : 0;
      if (!message) {
        this.#telling = undefined;
        return this.#catchUp();
      }
      const shown = wait(pause);
      await wait(await playCues(message.cues, this.sound, message.pan));
      if (this.#telling === telling && hasVoice()) await speak(message.message, this.sound, message.language);
      await shown;
    }
  }

  /** Gives how long the eye needs for it. @param {Message} message */
  #show(message) {
    const paced = preferences.paced === "on" && preferences.speech !== "reader" && !document.hidden;
    const ahead = this.#queue.filter(isShown).length;
    if (!paced || !isShown(message)) {
      if (!paced || !ahead || !this.behind) this.#catchUp();
      return 0;
    }
    const own = this.#stage.isOwn(message.seat);
    this.behind = true;
    this.#stage.showMove(message);
    if (own && !ahead) this.#catchUp();
    return own ? (ahead ? OWN_MOVE_MS : 0) : ahead > LONG_LAP ? HURRIED_MOVE_MS : MOVE_MS;
  }

  #catchUp() {
    this.behind = false;
    this.#stage.showNow();
  }
}

/** @param {Message} message */
const isShown = (message) => Boolean(message.table) && !NOT_SHOWN.includes(message.event ?? "");

/** @param {number} ms */
const wait = (ms) => (ms ? new Promise((settle) => setTimeout(settle, ms)) : undefined);
