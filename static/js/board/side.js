// On a phone the list of moves is a sheet.
import { $ } from "../dom.js";

function toggleSide(open) {
  if (open === document.body.classList.contains("side-open")) return;
  document.body.classList.toggle("side-open", open);
  $(`${open ? "#side" : ".bar"} [data-toggles]`)?.focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".bar [data-toggles]")) toggleSide(true);
  else if (target.closest("[data-toggles]") || !target.closest("#side")) toggleSide(false);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && toggleSide(false));
