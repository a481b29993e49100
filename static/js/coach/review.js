// The coach at a replay: keeps its controls in step, and shows a review when it is ready.
import { notify } from "../board/words.js";
import { LAST, reloadFrames, shownMove, step, toggleSide } from "../replays/replay.js";
import { $ } from "../dom.js";

const form = $("#coach");

function keepInStep() {
  const move = (form.elements.move.value = shownMove());
  $("#try")?.setAttribute("aria-disabled", "noTry" in $("#frame").dataset);
  const next = $("#next-mistake");
  if (next) {
    const stops = next.dataset.stops.split(" ").map(Number);
    next.value = stops.find((stop) => stop > move) ?? stops[0];
  }
  const plot = $("#plot")?.getBBox();
  if (plot) $("#cursor").setAttribute("transform", `translate(${(plot.width * move) / LAST})`);
}

document.addEventListener("replay:moved", keepInStep);
document.addEventListener("replay:loaded", ({ detail }) => {
  form.elements.seat.value = $("#seat").value;
  htmx.swap("#review-buttons", detail.coach, { swapStyle: "outerHTML" });
});

form.addEventListener("review:ready", async () => {
  await reloadFrames();
  if (!$("#show-review")) return;
  $("#announcer").textContent = `${form.dataset.ready} ${$("#show-review").textContent}`;
  if ($("#show-review").offsetParent) toggleSide(true, $("#show-review"));
  else if (document.activeElement === document.body) $("#review-title").focus();
});
form.addEventListener("htmx:sendError", ({ target }) => target.matches("button") && notify(form.dataset.failed));

form.addEventListener("submit", (event) => {
  const { noTry } = $("#frame").dataset;
  if (!noTry || "anyMove" in event.submitter.dataset) return;
  event.preventDefault();
  notify(noTry);
});

$("#summary").addEventListener("click", ({ target, clientX }) => {
  if (!target.closest("#graph") || target.closest("a")) return;
  const { left, width } = $("#plot").getBoundingClientRect();
  step(Math.round(((clientX - left) / width) * LAST));
});

keepInStep();
