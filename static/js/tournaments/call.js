// On any page: asks now and then whether this player's tournament table is ready.
import { $ } from "../dom.js";
import { isOn } from "../preferences.js";
import { sound } from "../sound.js";

const box = $("#call");
const tableIn = (element) => element.querySelector("a")?.getAttribute("href");

async function ask() {
  try {
    const reply = document.hidden ? null : await fetch(`${box.dataset.url}?${new URLSearchParams({ at: location.pathname })}`);
    if (reply?.status === 204) return box.replaceChildren(); // they are in no tournament now
    if (reply?.ok) show(new DOMParser().parseFromString(await reply.text(), "text/html").body);
  } catch {} // offline
  askSoon();
}

function show(fresh) {
  if (tableIn(fresh) === tableIn(box)) return;
  box.replaceChildren(...fresh.children);
  if (!tableIn(box)) return;
  sound("turn");
  if (isOn("vibrate")) navigator.vibrate?.(120);
}

const askSoon = () => setTimeout(ask, 2000 + 2000 * Math.random());
// A tournament's own pages lead to the table by themselves.
if (!$("[data-leads-to-table]")) askSoon();
