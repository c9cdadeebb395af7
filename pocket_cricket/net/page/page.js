// Only the glass and the buttons. Every rule and screen is the handheld's own, run by the server.
// Presses are timed here, where the finger is, and sent whole.

const SILENCE = 4000, HOLD = 800, DOUBLE_TAP = 300;
const UNLOCK = 1000, UNLOCK_KEYS = [1, 6];
const LONGEST_NAME = 12;
const FAILURES_BORNE = 3;
const BAND = 16;
const DARK = [8, 10, 16], BLUE = [150, 220, 255], YELLOW = [255, 214, 64];

const $ = (selector) => document.querySelector(selector);
const ADVICE = {
  server: { silent: "The server is not answering, or you have no signal. Still trying…" },
  nearby: {
    silent: "No answer. Is the game still on, and are you on its Wi-Fi? On Android, turn mobile data off.",
    off: "The host has switched off. A match goes on when it is back.",
  },
  simulator: {
    silent: "No answer. Is pocket-cricket still running?",
    off: "Switched off. Run pocket-cricket play --web to play on.",
  },
}[$("meta[name=site]").content];
const buttons = [...document.querySelectorAll("[data-key]")];
const glass = $("canvas").getContext("2d");
const held = new Map(), movedAt = new Map();
let socket, timer, frame, failures = 0, farewell = "", replaced = false;
let unlocking, wakeLock;

// The tab's memory survives a reload. The browser's survives the tab, unless storage is blocked.
const tab = (changes) => {
  if (changes) history.replaceState({ ...history.state, ...changes }, "");
  return history.state ?? {};
};

function remembered(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value;
  }
}

function browserSecret() {
  const fresh = () => [...crypto.getRandomValues(new Uint8Array(24))].map((n) => n.toString(16).padStart(2, "0")).join("");
  return tab({ browser: tab().browser ?? remembered("browser") ?? remembered("browser", fresh()) }).browser;
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function retell(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function say(text) {
  const name = $("meta[name=local-name]").content, link = $("#status a");
  retell($("#status p"), text);
  link.hidden = !name || name === location.hostname || failures < FAILURES_BORNE || Boolean(farewell);
  link.href = location.href.replace(location.hostname, name);
  retell(link, link.hidden ? "" : `Or try ${name}`);
  $("#status button").hidden = !replaced;
  $("#status").hidden = !text;
}

function connect() {
  hangUp();
  replaced = false;
  const url = new URL(`screen${location.search}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onclose = loseSignal;
  socket.onopen = () => (farewell = "");
  socket.onmessage = ({ data }) => {
    listen();
    const message = JSON.parse(data);
    hear[message.type]?.(message);
  };
  listen();
}

function listen() {
  clearTimeout(timer);
  timer = setTimeout(loseSignal, SILENCE);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = frame = null;
  letGo();
  for (const button of buttons) button.classList.remove("invited");
  $("#umpire").disabled = true;
  $("#invitation").hidden = true;
}

function lose(why, retry) {
  hangUp();
  say(why);
  if (retry) timer = setTimeout(connect, retry);
}

function loseSignal() {
  failures += 1;
  lose(farewell || (failures < FAILURES_BORNE ? "No signal. Reconnecting…" : ADVICE.silent), farewell ? 3000 : 1000);
}

function offerCode(code) {
  $("#invitation").hidden = !code;
  if ($("#invitation input").value === code) return;
  $("#invitation input").value = code;
  retell($("#invitation button"), "Copy");
}

// Browsers offer this only over HTTPS and on localhost, and take it away when the page is hidden.
function stayAwake(wanted) {
  if (wanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

// Safari refuses a lock until the page has been tapped, and a phone that is saving power may take one back.
async function renewWakeLock() {
  const asked = wakeLock, lock = await asked;
  if (!asked || asked !== wakeLock || (lock && !lock.released)) return;
  wakeLock = null;
  stayAwake(true);
}

const introduce = () => send({ type: "hello", name: tab().name, browser: browserSecret() });

const hear = {
  beat() {
    send({ type: "beat" });
  },
  who() {
    failures = 0;
    if (tab().name) return introduce();
    say("");
    $("#name").value ||= remembered("name") ?? "";
    $("form").hidden = false;
    $("#name").focus();
  },
  refused({ reason }) {
    if (reason === "gone") return loseSignal();
    if (reason === "busy") return lose("Too many people are playing. Trying again…", 5000);
    if (reason !== "malformed" || frame) return lose("Something went wrong. Trying again…", 5000);
    tab({ name: "" });
    retell($("#problem"), "Try plain letters.");
    lose("", 1);
  },
  off() {
    farewell = ADVICE.off;
  },
  ended({ reason }) {
    replaced = reason === "replaced";
    stayAwake(false);
    if (replaced) return lose("This game is open in another tab.");
    farewell = "The host has closed the game. Thanks for playing!";
    loseSignal();
  },
  frame(message) {
    const bytes = atob(message.pixels), picture = glass.createImageData(128, 64);
    for (let at = 0; at < 128 * 64; at++) {
      const lit = bytes.charCodeAt(at >> 3) & (0x80 >> (at & 7));
      picture.data.set([...(lit ? (at < 128 * BAND ? YELLOW : BLUE) : DARK), 255], 4 * at);
    }
    glass.putImageData(picture, 0, 0);
    frame = message;
    failures = 0;
    buttons.forEach((button, index) => button.classList.toggle("invited", frame.keys.includes(index + 1)));
    say("");
    retell($("#words"), frame.words.join(". "));
    retell($("#timer"), frame.countdown ? `${frame.countdown} seconds` : "");
    retell($("#umpire"), frame.button || "Pause");
    $("#umpire").disabled = !frame.button;
    offerCode(frame.code);
    stayAwake(frame.stay_awake);
  },
};

// Notes that a key has gone down or up, and returns the milliseconds since it last did.
function move(key) {
  const now = performance.now(), gap = now - (movedAt.get(key) ?? -Infinity);
  movedAt.set(key, now);
  return gap;
}

function pressButton(label) {
  if (label && move("button") >= DOUBLE_TAP) send({ type: "button", label });
}

function watchForUnlock() {
  clearTimeout(unlocking);
  const chord = held.size === UNLOCK_KEYS.length && UNLOCK_KEYS.every((key) => held.has(key));
  if (chord && frame?.button === "Unlock") unlocking = setTimeout(pressButton, UNLOCK, "Unlock");
}

function down(key) {
  if (!frame || held.has(key)) return;
  const tap = { type: "tap", key, scene: frame.scene, gap: move(key) / 1000 }, label = frame.button;
  // Two fingers on the picks at once are no pick.
  const crowded = [...held.values()].some((press) => press.tap);
  if (crowded) letGo();
  const press = {};
  held.set(key, press);
  buttons[key - 1].classList.add("down");
  watchForUnlock();
  if (crowded) return;
  if (!frame.on_release.includes(key)) return send(tap);
  press.tap = tap;
  press.timer = setTimeout(() => {
    press.tap = null;
    pressButton(label);
  }, HOLD);
}

function up(key, counts = true) {
  const press = held.get(key);
  if (!press) return;
  held.delete(key);
  clearTimeout(press.timer);
  watchForUnlock();
  buttons[key - 1].classList.remove("down");
  move(key);
  if (counts && press.tap) send(press.tap);
}

function letGo() {
  for (const key of [...held.keys()]) up(key, false);
}

for (const button of buttons) {
  const key = Number(button.dataset.key);
  button.onpointerdown = (event) => {
    event.preventDefault();
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    down(key);
  };
  button.onpointerup = () => up(key);
  button.onlostpointercapture = () => up(key, false);
  // Enter and screen readers click with no pointer.
  button.onclick = (event) => {
    if (event.detail !== 0 || event.pointerType) return;
    down(key);
    up(key);
  };
  button.oncontextmenu = (event) => event.preventDefault();
}

// By the key's place, since an AZERTY top row has no digits without Shift.
const keyOf = (event) => Number(/^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1] ?? /^[1-6]$/.exec(event.key)?.[0]);

onkeydown = (event) => {
  if (!$("form").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const space = event.key === " " && !event.target.closest("button, a");
  if (!space && !keyOf(event)) return;
  event.preventDefault();
  if (event.repeat) return;
  if (space) pressButton(frame?.button);
  else down(keyOf(event));
};
onkeyup = (event) => up(keyOf(event));
onblur = letGo;
for (const tap of ["pointerup", "click", "keydown"]) addEventListener(tap, renewWakeLock);
$("#umpire").onclick = () => pressButton(frame?.button);
$("#status button").onclick = connect;

// A page that is out of sight is not there: no clock starts for it, and no stranger is paired with it.
document.onvisibilitychange = () => {
  stayAwake(false);
  if (replaced) return;
  if (document.hidden) lose("Reconnecting…");
  else connect();
};

$("#invitation button").onclick = () => {
  const field = $("#invitation input");
  field.select(); // for the browser's own Copy, where the clipboard is refused, as it is without HTTPS
  navigator.clipboard?.writeText(field.value).then(() => retell($("#invitation button"), "Copied"), () => {});
};

$("form").onsubmit = (event) => {
  event.preventDefault();
  const name = $("#name").value.trim().normalize();
  if (!name) return retell($("#problem"), "Type your name first.");
  if ([...name].length > LONGEST_NAME) return retell($("#problem"), `Too long. Use ${LONGEST_NAME} letters or fewer.`);
  tab({ name: remembered("name", name) });
  $("form").hidden = true;
  introduce();
};

if (!document.hidden) connect();
