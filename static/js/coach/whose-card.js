// Where the page allows it, an empty spot says who probably holds its card.
import { $ } from "../dom.js";

let latest;

document.addEventListener("click", async ({ target }) => {
  const spot = target.closest("#layout [data-spot]:not([data-filled], .mine, .dead)");
  const address = spot?.closest("[data-whose]")?.dataset.whose;
  if (!address) return;
  const mine = (latest = fetch(`${address}?card=${spot.dataset.spot}`).catch(() => null));
  const reply = await mine;
  const html = reply?.ok && (await reply.text());
  if (html && mine === latest) $("#notice").replaceChildren(new DOMParser().parseFromString(html, "text/html").body.firstElementChild);
});
