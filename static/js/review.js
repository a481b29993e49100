// The coach at a replay: starts a review, follows its progress, and keeps its controls in step.
import { notify, say } from "./words.js";

const $ = (selector) => document.querySelector(selector);
const form = $("#coach");
const POLL = 400;
const POLL_WHEN_OFFLINE = 2000;
let timer, whenReady;

async function request(query, options) {
  const headers = { Accept: "application/json" };
  const reply = await fetch(form.action + query, { headers, signal: AbortSignal.timeout(10000), ...options });
  return reply.status === 404 ? {} : reply.json();
}

function showRunning(running) {
  $("#start-review").hidden = running;
  $("#reviewing").hidden = !running;
}

/** Takes what the server said of a seat's review. Nothing at all means that it was not reached. */
function follow(seat, progress) {
  if (seat !== form.elements.seat.value || !$("#reviewing")) return;
  clearTimeout(timer);
  if (progress && !progress.turns) {
    showRunning(false);
    return notify(say("reviewFailed"));
  }
  showRunning(true);
  if (progress) Object.assign($("#reviewing progress"), { max: progress.turns, value: progress.judged });
  if (progress?.delay) notify(progress.delay);
  const ready = progress && progress.judged === progress.turns;
  // Even when it is ready, in case its frames fail to load. Showing them ends the polling.
  timer = setTimeout(poll, progress && !ready ? POLL : POLL_WHEN_OFFLINE);
  if (ready) whenReady();
}

async function poll() {
  if (!$("#reviewing:not([hidden])")) return;
  const seat = form.elements.seat.value;
  follow(seat, await request(`?seat=${seat}`).catch(() => null));
}

form.addEventListener("submit", async (event) => {
  const { noTry } = $("#frame").dataset;
  if (event.submitter.id === "try" && !noTry) return;
  event.preventDefault();
  if (event.submitter.id === "try") return notify(noTry);
  const seat = form.elements.seat.value;
  showRunning(true);
  follow(seat, await request("", { method: "POST", body: new FormData(form) }).catch(() => ({})));
});

/** After the seat has changed, or its review has come. */
export function showCoach(sight, buttons, summary) {
  form.elements.seat.value = new URLSearchParams(sight).get("seat");
  $("#review-buttons").replaceWith(buttons);
  $("#summary").replaceChildren(summary);
  clearTimeout(timer);
  poll();
}

export function showCoachAt(move, last) {
  form.elements.move.value = move;
  $("#try")?.setAttribute("aria-disabled", "noTry" in $("#frame").dataset);
  const next = $("#next-mistake");
  if (next) {
    const stops = next.dataset.stops.split(" ").map(Number);
    next.value = stops.find((stop) => stop > move) ?? stops[0];
  }
  const plot = $("#plot")?.getBBox();
  if (plot) $("#cursor").setAttribute("transform", `translate(${(plot.width * move) / last})`);
}

/** `onPick` gets how far along the graph a click was, from 0 to 1. */
export function watchCoach({ onReady, onPick }) {
  whenReady = onReady;
  $("#summary").addEventListener("click", ({ target, clientX }) => {
    if (!target.closest("#graph") || target.closest("a")) return;
    const { left, width } = $("#plot").getBoundingClientRect();
    onPick((clientX - left) / width);
  });
  poll();
}
