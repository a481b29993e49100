// Where the page allows it, an empty spot says who probably holds its card.
import { notify, say } from "../board/words.js";
import { $ } from "../dom.js";

const PATIENCE = 30_000; // milliseconds; a little more than the server lets a request wait
const BLINK = 200; // a quicker answer needs no word of waiting

let latest;

async function ask(address) {
  try {
    const reply = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) });
    return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("whose");
  } catch {
    return null;
  }
}

document.addEventListener("click", async ({ target }) => {
  const spot = target.closest("#layout [data-spot]:not([data-filled], .mine, .dead)");
  const address = spot?.closest("[data-whose]")?.dataset.whose;
  if (!address) return;
  const card = spot.dataset.spot;
  const mine = (latest = ask(`${address}?card=${card}`));
  // Not after another tap, or a step to another position.
  const isWanted = () => mine === latest && $("[data-whose]")?.dataset.whose === address;
  const waiting = setTimeout(() => {
    if (!isWanted()) return;
    notify(say("guessing", card));
    $("#notice p").style.animation = "none"; // it stays until the answer comes
  }, BLINK);
  const answer = await mine;
  clearTimeout(waiting);
  if (!isWanted()) return;
  if (answer) $("#notice").replaceChildren(answer);
  else notify(say("noGuess", card));
});
