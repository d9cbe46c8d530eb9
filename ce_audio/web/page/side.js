// Beside the table: the field for commands, and the log. On a phone they are a drawer.

import { byId, find, html, setAttributes, sync } from "./dom.js";
import { qrCode } from "./figures.js";

const LONGEST_LOG = 200;
const [log, opener] = [byId("log"), byId("open-drawer")];
export const commandField = /** @type {HTMLInputElement} */ (byId("command"));

/** @param {(order: Order) => boolean} act Gives whether it could be sent. */
export function startSide(act) {
  byId("typing").onsubmit = (event) => {
    event.preventDefault();
    if (act({ type: commandField.value })) commandField.value = "";
  };
  byId("sounds").onclick = () => act({ type: "mute" });
  opener.onclick = () => openDrawer(opener.getAttribute("aria-expanded") !== "true");
  byId("play").addEventListener("click", () => openDrawer(false));
  byId("drawer").addEventListener("focusin", showNewest);
}

/** @param {boolean} open */
export function openDrawer(open) {
  setAttributes(opener, { "aria-expanded": String(open) });
  if (open) showNewest();
}

/** @param {Update} update */
export function showSide({ screen, messages, sound, log: earlier }) {
  if (earlier?.length) log.replaceChildren();
  const added = [...(earlier ?? []), ...messages].filter((message) => message.logged && message.message);
  log.append(
    ...added.map(({ message, event, language }) =>
      html("li", { "data-event": event, lang: language ?? document.documentElement.lang }, message),
    ),
  );
  while (log.children.length > LONGEST_LOG) log.children[0].remove();
  if (added.length) requestAnimationFrame(showNewest);
  setAttributes(byId("sounds"), { "aria-pressed": String(sound.cues > 0) });
  setAttributes(find(byId("sounds"), "use"), { href: sound.cues ? "#i-sound" : "#i-silent" });
  const invitations = screen.invitation ? [screen.invitation] : [];
  sync(
    byId("invitation"),
    invitations,
    (each) => each.text,
    (each) => html("div", {}, qrCode(each), html("p", {}, each.text)),
  );
}

function showNewest() {
  byId("log-box").scrollTop = log.scrollHeight;
}
