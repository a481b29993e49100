// The server covers every update. One that leaves the turn as it was must not cover an open hand.
import { announce } from "../board/words.js";
import { $ } from "../dom.js";

let address;

document.addEventListener("table:arriving", (event) => {
  const [table, fresh] = [$("#table").dataset, event.detail.dataset];
  address = $("#show")?.getAttribute("hx-post") ?? address;
  const isSameTurn = fresh.version === table.version && event.detail.querySelector("#show");
  if (!("uncovered" in table) || !isSameTurn) return;
  event.preventDefault();
  htmx.ajax("POST", address, { source: "#live-table", swap: "none", values: { version: table.version } });
});

let announced;
document.addEventListener("table:updated", () => {
  const version = $("#show")?.value;
  if (version && version !== announced) announce($("#cover b").textContent);
  announced = version;
});
