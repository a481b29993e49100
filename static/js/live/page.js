// A page with a live part, other than a table.
import { definePatch } from "../board/patch.js";
import { connect } from "./connection.js";
import { goOn } from "./go-on.js";
import { $, copy } from "../dom.js";

definePatch((part, fresh, swap) => {
  // Frames and polls can overtake each other, but not by long: more is a clock that was set back.
  const lateBy = part.dataset.drawn - fresh.dataset.drawn;
  if (lateBy > 0 && lateBy < 10) return;
  swap();
  goOn();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (button) copy($(button.dataset.copies), $("#copied"));
});
connect();
