// The replay: shows the server's frames one at a time, and keeps the controls and address in step.
import { positions, show as showMoment } from "../board/moments.js";
import { skip } from "../board/motion.js";
import "../board/spots.js";
import { patch } from "../board/patch.js";
import { sound } from "../sound.js";
import { notify, say } from "../board/words.js";
import { $, all, copy } from "../dom.js";

const [table, slider, list, autoplay] = ["#table", "#slider", "#moves", "#autoplay"].map($);
export const LAST = Number(slider.max);
const BEAT = 1100; // milliseconds a move, at 1×

export const shownMove = () => Number($("#frame").dataset.move);
const sight = () => `seat=${$("#seat").value}${$("#all-open").checked ? "&hands=open" : ""}`;
const loads = new Map(); // a promise of the frames, for each sight
let wanted = shownMove(); // ahead of the shown move while frames are loading
let shownSight = sight();
let stale = false; // the frames have changed since the page was drawn
let beat, addressing;

function load(query) {
  if (!loads.has(query)) {
    const loading = fetch(`${table.dataset.framesUrl}?${query}`, { signal: AbortSignal.timeout(15000) })
      .then((reply) => reply.json())
      .catch(() => void loads.delete(query));
    loads.set(query, loading);
  }
  return loads.get(query);
}

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

async function go(move) {
  wanted = Math.max(0, Math.min(LAST, move));
  const query = sight();
  const loading = load(query);
  const loaded = await loading;
  if (query !== sight() || (loaded && loading !== loads.get(query))) return;
  if (!loaded) return giveUp();
  const afresh = stale || query !== shownSight;
  if (!afresh && wanted === shownMove()) return;
  if (afresh) {
    list.replaceChildren(parse(loaded.moves));
    $("#summary").replaceChildren(parse(loaded.summary));
    document.dispatchEvent(new CustomEvent("replay:loaded", { detail: loaded }));
  }
  [shownSight, stale] = [query, false];
  $("#choice").replaceChildren(parse(loaded.options[wanted]));
  $("#notice").replaceChildren();
  show(parse(loaded.frames[wanted]).firstElementChild);
  writeAddress();
}

/** Puts the controls back to what is on the table. */
function giveUp() {
  const shown = new URLSearchParams(shownSight);
  $("#seat").value = shown.get("seat");
  $("#all-open").checked = shown.has("hands");
  wanted = shownMove();
  setPlaying(false);
  refresh();
  notify(say("notLoaded"));
}

function show(frame) {
  const oneOn = Number(frame.dataset.move) === shownMove() + 1;
  skip();
  const before = positions();
  patch($("#frame"), frame);
  refresh();
  // A focused slider or move speaks for itself.
  const spoken = document.activeElement === slider || list.contains(document.activeElement);
  $("#announcer").textContent = spoken ? "" : slider.getAttribute("aria-valuetext");
  if (!oneOn) return;
  const { moment } = $("#frame").dataset;
  showMoment(moment, before);
  sound(moment.startsWith("pass") ? "pass" : "card");
}

function refresh() {
  const move = shownMove();
  const { where, say: said } = $("#frame").dataset;
  Object.assign(table.dataset, { version: move, status: move === LAST ? "over" : "their-turn" });
  slider.value = $("#counter").textContent = move;
  slider.setAttribute("aria-valuetext", `${where}. ${said}`);
  for (const button of all("#first, #back")) button.setAttribute("aria-disabled", move === 0);
  for (const button of all("#forward, #last")) button.setAttribute("aria-disabled", move === LAST);
  for (const card of all("#hand button")) card.tabIndex = -1; // there is nothing to play
  for (const link of all(".games a")) link.search = `move=0&${shownSight}`;
  document.dispatchEvent(new Event("replay:moved"));
  markMove(list.children[move].firstElementChild);
}

/** The current move is the list's one tab stop, and stays in sight. */
function markMove(link) {
  const before = list.querySelector("[aria-current]");
  before.removeAttribute("aria-current");
  before.tabIndex = -1;
  link.setAttribute("aria-current", "step");
  link.tabIndex = 0;
  if (list.contains(document.activeElement)) link.focus({ preventScroll: true });
  const spare = Math.min(64, list.clientHeight / 4);
  const [top, bottom] = [link.offsetTop - spare, link.offsetTop + link.offsetHeight + spare];
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
}

const address = () => `${location.origin}${location.pathname}?move=${shownMove()}&${shownSight}`;

/** At once, then at most every 350 ms: Safari refuses more than 100 changes in 30 seconds. */
function writeAddress() {
  if (addressing || address() === location.href) return;
  history.replaceState(null, "", address());
  addressing = setTimeout(() => {
    addressing = null;
    writeAddress();
  }, 350);
}

const isPlaying = () => autoplay.getAttribute("aria-pressed") === "true";

function setPlaying(on) {
  clearTimeout(beat);
  autoplay.setAttribute("aria-pressed", on);
  if (on) beat = setTimeout(() => playFrom(wanted + 1), BEAT / $("#speed").value);
}

async function playFrom(move) {
  await go(move);
  setPlaying(isPlaying() && wanted < LAST);
}

function togglePlaying() {
  setPlaying(!isPlaying());
  if (isPlaying()) playFrom(wanted === LAST ? 0 : wanted + 1);
}

export function step(move) {
  setPlaying(false);
  go(move);
}

/** On a phone the side panel is a sheet. It holds the moves, or the summary that a button asks for. */
export function toggleSide(open, asker) {
  const { classList } = document.body;
  if (open === classList.contains("side-open")) return;
  const opener = asker ?? $(classList.contains("review-open") ? "[data-summary]" : ".bar [data-toggles]");
  classList.toggle("side-open", open);
  classList.toggle("review-open", Boolean(asker));
  opener?.setAttribute("aria-expanded", open);
  refresh();
  (open ? $(asker ? `#${asker.dataset.summary}` : "#moves [aria-current]") : opener)?.focus({ preventScroll: true });
}

export function reloadFrames() {
  loads.clear();
  stale = true;
  return go(wanted);
}

function showLink() {
  if (!$("#share")) return; // a game that is still secret
  $("#link").value = $("#link-here").checked ? address() : $("#link").defaultValue;
  $("#copied").textContent = "";
}

$("#controls").addEventListener("submit", (event) => {
  event.preventDefault();
  const { id, value } = event.submitter;
  step({ first: 0, back: wanted - 1, forward: wanted + 1, last: LAST }[id] ?? Number(value));
});
// Enter in a field would press the form's first button, and lose the place.
$("#controls").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
slider.addEventListener("input", () => step(Number(slider.value)));
autoplay.addEventListener("click", togglePlaying);
$(".sight").addEventListener("change", () => go(wanted));

$("#side").addEventListener("click", (event) => {
  const link = event.target.closest("a[data-move]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(Number(link.dataset.move));
  toggleSide(false);
});

const closeMore = () => $("#show-more").setAttribute("aria-expanded", false);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#more, #show-more, dialog")) closeMore();
  if (target.closest(".bar [data-toggles]")) toggleSide(true);
  else if (target.closest("[data-summary]")) toggleSide(true, target.closest("[data-summary]"));
  else if (target.closest("[data-toggles]") || !target.closest("#side")) toggleSide(false);
  if (target.closest("[data-opens]")) {
    setPlaying(false);
    showLink();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") {
    if (target.closest("dialog")) return;
    if (target.closest("#more")) $("#show-more").focus();
    closeMore();
    return toggleSide(false);
  }
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("dialog")) return;
  // A menu keeps its up and down; left and right always step, even just after choosing a seat.
  const moves = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1 };
  if (!target.matches("select")) Object.assign(moves, { Home: 0, End: LAST });
  if (list.contains(target)) Object.assign(moves, { ArrowUp: wanted - 1, ArrowDown: wanted + 1 });
  if (key in moves) step(moves[key]);
  else if (key === " " && !target.matches("button, select, summary, [type=checkbox]")) togglePlaying();
  else return;
  event.preventDefault();
});

$("#link-here")?.addEventListener("change", showLink);
$("#copy")?.addEventListener("click", () => copy($("#link"), $("#copied")));

if (new URLSearchParams(location.search).has("play")) setPlaying(true);
refresh();
load(shownSight);
