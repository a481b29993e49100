// Keeps a table, or another page's live part, current: by socket when there is one, and otherwise by polling.

const POLL = 1000;
// The server sends something every five seconds. A socket can die without ever closing.
const DOUBTED_AFTER = 6500;
const DEAD_AFTER = 11000;
const TOO_MANY = 4429;

const root = document.querySelector("[data-socket-url]");
const POLL_WITH_SOCKET = Number(root.dataset.poll ?? 10000); // finds a broadcast that was lost
const banner = document.getElementById("offline");
let clockAhead = root.dataset.now * 1000 - Date.now();
let holder, socket, reopening, pollTimer;
let heardAt = 0; // from the socket
let triedAt = 0;
let failures = 0;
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

function openSocket() {
  dropSocket();
  triedAt = Date.now();
  holder = document.createElement("div");
  holder.hidden = true; // or it would take a cell of the page's grid
  holder.setAttribute("ws-connect", `${root.dataset.socketUrl}?beats&language=${document.documentElement.lang}`);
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
    if (!asking) pollIn(POLL_WITH_SOCKET);
  });
  mine.addEventListener("close", ({ code }) => {
    if (mine !== socket) return;
    dropSocket();
    const backOff = Math.min(5000, 300 * 2 ** failures++) * (0.5 + Math.random() / 2);
    reopening = setTimeout(openSocket, code === TOO_MANY ? 30000 : backOff);
    poll();
  });
  return mine;
};

function watchSocket() {
  if (!socket) return;
  const silence = since(heardAt || triedAt);
  if (silence > DEAD_AFTER) openSocket();
  if (silence > DOUBTED_AFTER) poll();
}

function pollIn(delay) {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, delay);
}

async function poll() {
  if (asking) return;
  asking = true;
  clearTimeout(pollTimer);
  const revision = document.getElementById("table")?.dataset.revision ?? "";
  const query = new URLSearchParams({ revision, viewer: root.dataset.viewer });
  const askedAt = Date.now();
  try {
    const reply = await fetch(`${root.dataset.stateUrl}?${query}`, { signal: AbortSignal.timeout(5000) });
    if (reply.headers.has("HX-Refresh") || [403, 404].includes(reply.status)) return location.reload();
    // A reply that was long on its way says little about the time.
    if (reply.ok && since(askedAt) < 2000) clockAhead = reply.headers.get("Sevens-Time") * 1000 - Date.now();
    const html = await reply.text();
    if (reply.ok) heard(false);
    if (reply.status === 200) htmx.swap(root, html, { swapStyle: "none" });
    setOffline(!reply.ok);
  } catch {
    setOffline(true);
  }
  asking = false;
  pollIn(since(heardAt) < DOUBTED_AFTER && !banner.textContent ? POLL_WITH_SOCKET : POLL);
}

export function connect() {
  document.addEventListener("htmx:beforeOnLoad", () => (catchingUp = false));
  document.addEventListener("htmx:sendError", poll);
  document.addEventListener("htmx:timeout", poll);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  addEventListener("online", poll);
  addEventListener("offline", poll);
  // After htmx has been through the page, or it would connect the same element again.
  addEventListener("DOMContentLoaded", openSocket);
  setInterval(watchSocket, POLL);
  pollIn(POLL);
}
