// A promotion has its moment once, after the finale has had its own.
import { sound } from "../sound.js";

const PAUSE_MS = 1200;

function isFirstSight(key) {
  try {
    if (localStorage.getItem("promotion") === key) return false;
    localStorage.setItem("promotion", key);
  } catch {} // storage can be switched off
  return true;
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const dialog = target.id === "rank-outcome" && target.querySelector("dialog");
  if (!dialog || !isFirstSight(dialog.dataset.promotion)) return;
  setTimeout(() => {
    dialog.showModal();
    sound("won");
  }, PAUSE_MS);
});
