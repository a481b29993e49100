// The server covers every update. One that leaves the turn as it was, or earns an extra play, must not cover an open hand.
import { announce } from "../board/words.js";
import { $ } from "../dom.js";

let address;

document.addEventListener("table:arriving", (event) => {
  const [table, fresh] = [$("#table").dataset, event.detail.dataset];
  address = $("#show")?.getAttribute("hx-post") ?? address;
  const show = event.detail.querySelector("#show");
  const isSameTurn = show && fresh.version - table.version <= ("goesOn" in show.dataset ? 1 : 0);
  if (!("uncovered" in table) || "uncovered" in fresh) return;
  if (!isSameTurn) return forgetWhatWasSaid();
  event.preventDefault();
  htmx.ajax("POST", address, { source: "#live-table", swap: "none", values: { version: fresh.version } });
});

/** It may name cards of the hand that is being covered. */
function forgetWhatWasSaid() {
  for (const id of ["#announcer", "#notice"]) $(id).replaceChildren();
}

let announced;
document.addEventListener("table:updated", () => {
  const version = $("#show")?.value;
  if (version && version !== announced) announce($("#cover b").textContent);
  announced = version;
});
