// A question is played like a turn, and the server answers with the table as the try leaves it.
import { definePatch } from "../board/patch.js";
import "./whose-card.js";
import "../board/side.js";
import "../board/spots.js";
import { announce, notify, say } from "../board/words.js";
import { settle } from "../live/carrying.js";
import { refreshHand } from "../live/hand.js";
import { sound } from "../sound.js";
import { $ } from "../dom.js";

definePatch((table, fresh, swap) => {
  swap();
  settle();
  refreshHand(true);
  announce($("#why p, #advice").textContent);
  sound($("#why strong.best") ? "won" : "pass");
  $("#why")?.focus({ preventScroll: true, focusVisible: false });
});

document.addEventListener("htmx:beforeSend", () => $("#notice").replaceChildren());
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => $("#notice p") || notify(say("notSent")));
}
refreshHand(true);
