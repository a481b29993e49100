// A page with a live part, other than a table.
import { definePatch } from "../board/patch.js";
import { stayAwake } from "./awake.js";
import { connect, serverNow } from "./connection.js";
import { goOn } from "./go-on.js";
import { $, all } from "../dom.js";

const reloadsOn = (part) => part.querySelector("[data-reloads]")?.dataset.reloads;

// A form's own change may be heard of before its reply, and a reload would cancel that reply.
let isLeaving = false;
addEventListener("submit", ({ submitter }) => (isLeaving = submitter?.formMethod !== "dialog"));

function countDown() {
  for (const clock of all("[data-ends]")) clock.textContent = Math.max(0, Math.ceil(clock.dataset.ends - serverNow() / 1000));
}

definePatch((part, fresh, swap) => {
  // Frames and polls can overtake each other, but not by long: more is a clock that was set back.
  const lateBy = part.dataset.drawn - fresh.dataset.drawn;
  if (lateBy > 0 && lateBy < 10) return;
  if (reloadsOn(fresh) && reloadsOn(part) !== reloadsOn(fresh) && !isLeaving) return location.reload();
  swap();
  stayAwake(Boolean($("[data-stays-awake]")));
  countDown();
  goOn();
});

setInterval(countDown, 250);
stayAwake(Boolean($("[data-stays-awake]")));
connect();
