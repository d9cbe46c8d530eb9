// Gets in at the door, and stays connected for as long as that takes.

const OVER = 4001;
const CROWDED = 4002;
const RETRY_MS = [0, 300, 1000];
const PATIENCE_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {(answer: DoorAnswer) => void} door
 * @property {(update: Update) => void} update
 * @property {(reachable: boolean) => void} reach
 * @property {(crowded: boolean, why: string) => void} closed Nothing more comes until `knock`.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #heard = "";
  #moment = "";
  #failures = 0;
  #attempt = 0;
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // A phone that has been locked can hold a connection that is dead and does not know it.
    document.addEventListener("visibilitychange", () => document.hidden || this.send({}));
    addEventListener("online", () => this.send({}));
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", (event) => event.persisted && this.knock());
  }

  /** @param {string} secret From the link, or a code. */
  async knock(secret = "") {
    this.#hangUp();
    const attempt = this.#attempt;
    /** @type {DoorAnswer | undefined} */
    const answer = await fetch("door", {
      method: "POST",
      body: JSON.stringify({ secret }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    })
      .then((response) => response.json())
      .catch(() => undefined);
    if (attempt !== this.#attempt) return;
    if (!answer) return this.#retry(secret);
    this.#listener.door(answer);
    if (answer.admitted) this.#open();
    else this.#listener.reach(true);
  }

  /** Nothing is kept for later, since by then it could mean another move. @param {Order} order */
  send(order) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify({ ...order, moment: this.#moment }));
    this.#expectAnswer();
    return true;
  }

  #open() {
    const address = new URL(`play?heard=${encodeURIComponent(this.#heard)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    let why = "";
    this.#expectAnswer();
    socket.onmessage = (event) => {
      /** @type {Update | {refused: string}} */
      const update = JSON.parse(event.data);
      clearTimeout(this.#timer);
      this.#timer = this.#failures = 0;
      this.#listener.reach(true);
      if ("refused" in update) why = update.refused;
      else {
        [this.#heard, this.#moment] = [update.heard, update.moment];
        this.#listener.update(update);
      }
    };
    socket.onclose = ({ code }) => {
      if (code !== OVER && code !== CROWDED) return this.#retry();
      this.#hangUp();
      this.#listener.closed(code === CROWDED, why);
    };
  }

  #expectAnswer() {
    this.#timer ||= setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  #retry(secret = "") {
    this.#hangUp();
    // A connection that comes straight back is not worth a word.
    if (this.#failures) this.#listener.reach(false);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = setTimeout(() => this.knock(secret), wait);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#attempt++;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
