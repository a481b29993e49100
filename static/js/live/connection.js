// Keeps a table, or another page's live part, current: by socket when there is one, and otherwise by polling.

const root = document.querySelector("[data-socket-url]");
// The server sends something every beat. A page where nobody waits for a game has a slow one.
const BEAT = (root.dataset.beat ?? 5) * 1000;
const POLL = BEAT / 5;
// A socket can die without ever closing. Each page has its own patience, so a crowd never acts at once.
const DOUBTED_AFTER = BEAT * (1.3 + Math.random() / 5);
const DEAD_AFTER = BEAT * (2.2 + Math.random() / 2);
// A table also polls beside its socket, to find a broadcast that was lost; less often the longer it is quiet.
const QUIET_POLLS_AFTER = [10000, 20000, 40000];
const SLOW_REPLY = 1000;
const TOO_MANY = 4429;

const banner = document.getElementById("offline");
let clockAhead = root.dataset.now * 1000 - Date.now();
let holder, socket, reopening;
let heardAt = 0; // from the socket
let updatedAt = Date.now(); // by a frame, or by a poll's answer
let triedAt = 0;
let failures = 0; // of sockets, in a row
let slowPolls = 0; // likewise
let quietPolls = 0; // since the last frame
let pollAt = Date.now() + POLL;
let asking = false;
let inTouchAt = Date.now(); // by socket or by polling
let catchingUp = false;

/** The server's time in milliseconds. This device's clock may be wrong, or have slept. */
export const serverNow = () => Date.now() + clockAhead;

/** Whether the update in hand makes up for a time out of touch, and so is old news. */
export const isCatchingUp = () => catchingUp;

function heard(afterAGap) {
  catchingUp = afterAGap || Boolean(banner.textContent) || since(inTouchAt) > DOUBTED_AFTER;
  inTouchAt = Date.now();
}

const setOffline = (offline) => (banner.textContent = offline ? banner.dataset.text : "");
const since = (moment) => Math.abs(Date.now() - moment);
const backOff = (first, times, most) => Math.min(most, first * 2 ** times) * (0.5 + Math.random() / 2);

function openSocket() {
  dropSocket();
  triedAt = Date.now();
  holder = document.createElement("div");
  holder.hidden = true; // or it would take a cell of the page's grid
  holder.setAttribute("ws-connect", `${root.dataset.socketUrl}?beats=${BEAT / 1000}&language=${document.documentElement.lang}`);
  root.append(holder);
  htmx.process(holder);
}

/** With its element gone, htmx does not reconnect a socket by itself. */
function dropSocket() {
  clearTimeout(reopening);
  holder?.remove();
  socket?.close();
  socket = null;
  heardAt = 0;
}

htmx.createWebSocket = (url) => {
  const mine = (socket = new WebSocket(url));
  mine.addEventListener("message", ({ data }) => {
    if (mine !== socket) return;
    heard(!heardAt);
    [heardAt, failures] = [Date.now(), 0];
    if (!data.trim()) return;
    setOffline(false);
    [updatedAt, quietPolls] = [Date.now(), 0];
  });
  mine.addEventListener("close", ({ code }) => {
    if (mine !== socket) return;
    reopenLater(code === TOO_MANY ? 30000 : 0);
  });
  return mine;
};

function reopenLater(atLeast = 0) {
  dropSocket();
  const wait = backOff(0.3 * POLL, failures++, document.hidden ? 60000 : 5 * POLL);
  reopening = setTimeout(openSocket, atLeast + wait);
}

function keepWatch() {
  if (socket && since(heardAt || triedAt) > DEAD_AFTER) reopenLater();
  if (document.hidden) return;
  const isTrusted = socket && since(heardAt || triedAt) < DOUBTED_AFTER && !banner.textContent && !failures;
  const isDue = Date.now() >= pollAt || since(pollAt) > 60000; // the clock may have been set back
  const isTooQuiet = since(updatedAt) > (QUIET_POLLS_AFTER[quietPolls] ?? QUIET_POLLS_AFTER.at(-1));
  if (isTrusted ? root.id === "live-table" && isTooQuiet : isDue) poll();
}

async function poll() {
  if (asking) return;
  asking = true;
  const { revision } = root.firstElementChild.dataset;
  const query = new URLSearchParams({ revision, viewer: root.dataset.viewer });
  const askedAt = Date.now();
  let isSlow = true;
  try {
    const reply = await fetch(`${root.dataset.stateUrl}?${query}`, { signal: AbortSignal.timeout(5000) });
    if (reply.headers.has("HX-Refresh") || [403, 404].includes(reply.status)) return location.reload();
    // A reply that was long on its way says little about the time.
    if (reply.headers.has("Sevens-Time") && since(askedAt) < 2000) clockAhead = reply.headers.get("Sevens-Time") * 1000 - Date.now();
    const html = await reply.text();
    if (reply.ok) heard(false);
    if (reply.status === 200) htmx.swap(root, html, { swapStyle: "none" });
    quietPolls = reply.status === 204 ? quietPolls + 1 : 0;
    setOffline(!reply.ok);
    isSlow = !reply.ok || since(askedAt) > SLOW_REPLY;
  } catch {
    setOffline(true);
  }
  asking = false;
  slowPolls = isSlow ? slowPolls + 1 : 0;
  updatedAt = Date.now();
  pollAt = updatedAt + backOff(POLL, slowPolls, 8 * POLL);
}

/** Someone is looking again, or the network is back, so nothing should wait out its back-off. */
function wake() {
  if (document.hidden) return;
  if (!socket && failures > 1) openSocket();
  poll();
}

export function connect() {
  document.addEventListener("htmx:beforeOnLoad", () => (catchingUp = false));
  document.addEventListener("htmx:sendError", poll);
  document.addEventListener("htmx:timeout", poll);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", wake);
  // After htmx has been through the page, or it would connect the same element again.
  addEventListener("DOMContentLoaded", openSocket);
  setInterval(keepWatch, 250);
}
