// The Hint button: asks the server, and has the hand select its answer.
import { showHint } from "./hand.js";
import { cookie } from "./preferences.js";
import { notify, say } from "./words.js";

const table = () => document.getElementById("table").dataset;
let asking = false;
let retry;

async function ask(button) {
  const { version, status } = table();
  if (status !== "your-turn") return notify(say("notYourTurn"));
  asking = true;
  clearTimeout(retry);
  button.setAttribute("aria-busy", true);
  document.getElementById("notice").replaceChildren();
  try {
    const reply = await fetch(button.dataset.url, {
      method: "POST",
      headers: { "X-CSRFToken": cookie("csrftoken") },
      body: new URLSearchParams({ version }),
      signal: AbortSignal.timeout(30000),
    });
    const hint = await reply.json();
    // Hard is still getting ready, so ask again for as long as this turn lasts.
    if (reply.status === 429) retry = setTimeout(() => version === table().version && ask(button), 2000);
    if (!reply.ok) notify(hint.refusal);
    else if (version === table().version) showHint(hint);
  } catch {
    notify(say("notSent"));
  }
  asking = false;
  button.removeAttribute("aria-busy");
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "hint" && !asking) ask(target);
});
