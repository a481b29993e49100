// Has the hand select the server's hint, unless the turn has passed meanwhile.
import { showHint } from "../live/hand.js";

const reply = () => document.getElementById("hint-reply");
const isCurrent = () => reply().dataset.version === document.getElementById("table").dataset.version;

document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id !== "hint-reply" || !reply().dataset.move || !isCurrent()) return;
  showHint({ ...reply().dataset, shown: reply().textContent });
  for (const [, card, shade] of reply().dataset.shades.matchAll(/(\w+):(\w+)/g)) {
    document.querySelector(`#layout [data-spot="${card}"]`).dataset.shade = shade;
  }
});

document.addEventListener("htmx:confirm", (event) => {
  if (event.target === reply() && !isCurrent()) event.preventDefault();
});
