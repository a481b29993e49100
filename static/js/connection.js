// Keeps the table current: by socket when there is one, and otherwise by polling.

const POLL = 1000;
const POLL_WITH_SOCKET = 10000; // finds a broadcast that was lost, or a socket that died quietly
const RECONNECTS_ITSELF = [1006, 1011, 1012, 1013];
const TOO_MANY = 4429;

export function connect(root) {
  const banner = document.getElementById("offline");
  let socket = null;
  let socketOpen = false;
  let asking = false;
  let timer;

  const setOffline = (offline) => (banner.textContent = offline ? banner.dataset.text : "");

  function openSocket() {
    if (socket) htmx.swap(socket, "", { swapStyle: "delete" });
    socket = document.createElement("div");
    socket.setAttribute("ws-connect", `${root.dataset.socketUrl}?language=${document.documentElement.lang}`);
    root.append(socket);
    htmx.process(socket);
  }

  async function poll() {
    if (asking) return;
    asking = true;
    clearTimeout(timer);
    const { revision } = document.getElementById("table").dataset;
    const query = new URLSearchParams({ revision, viewer: root.dataset.viewer });
    try {
      const reply = await fetch(`${root.dataset.stateUrl}?${query}`, { signal: AbortSignal.timeout(5000) });
      if (reply.headers.has("HX-Refresh") || [403, 404].includes(reply.status)) return location.reload();
      if (reply.status === 200) htmx.swap(root, await reply.text(), { swapStyle: "none" });
      setOffline(!reply.ok);
    } catch {
      setOffline(true);
    }
    asking = false;
    timer = setTimeout(poll, socketOpen && !banner.textContent ? POLL_WITH_SOCKET : POLL);
  }

  htmx.config.wsReconnectDelay = (tries) => Math.min(5000, 300 * 2 ** tries) * (0.5 + Math.random() / 2);
  root.addEventListener("htmx:wsOpen", () => (socketOpen = true));
  root.addEventListener("htmx:wsAfterMessage", () => {
    setOffline(false);
    if (asking) return;
    clearTimeout(timer);
    timer = setTimeout(poll, POLL_WITH_SOCKET);
  });
  root.addEventListener("htmx:wsClose", ({ detail }) => {
    socketOpen = false;
    if (!RECONNECTS_ITSELF.includes(detail.event.code)) setTimeout(openSocket, detail.event.code === TOO_MANY ? 30000 : 500);
    poll();
  });
  document.addEventListener("htmx:sendError", poll);
  document.addEventListener("htmx:timeout", poll);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  addEventListener("online", poll);
  addEventListener("offline", poll);

  openSocket();
  timer = setTimeout(poll, POLL);
}
