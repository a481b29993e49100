// A marked spot explains itself on a tap.
import { notify, say } from "./words.js";

document.addEventListener("click", ({ target }) => {
  const spot = target.closest("#layout [data-spot]");
  // A spot that you can play on is tapped to play.
  if (!spot || spot.matches(".playable, .lit")) return;
  const held = spot.querySelector(".held");
  const mark = ["dead", "closed", "stranded", "covered", "killed"].find((name) => spot.classList.contains(name));
  const byAnother = document.querySelector(".pile-count") ? "heldOrCovered" : "held";
  if (held) notify(say(spot.matches(".mine") ? "heldByMe" : byAnother, spot.dataset.spot, held.dataset.rounds));
  else if (mark) notify(say(mark, spot.dataset.spot));
}, true);
