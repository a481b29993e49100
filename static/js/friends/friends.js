// What a table of friends adds: the invitation, the dialogs, the countdown and reactions.
import { stayAwake } from "../live/awake.js";
import { serverNow } from "../live/connection.js";
import { announce, notify } from "../board/words.js";
import { $, all } from "../dom.js";

$("#sheet").addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "sheet") return;
  $(".menu").open = false;
  target.showModal();
});

// The dialog closes when its request succeeds. A refusal shows inside, as the page behind is dimmed.
const sheet = $("#sheet");
sheet.addEventListener("click", ({ target }) => target.closest("[data-closes]") && sheet.close());
sheet.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) sheet.close();
  else sheet.querySelector("[data-refusal]")?.replaceChildren($("#notice").textContent);
});

function offerReactions(open) {
  const tray = $("#reactions");
  if (tray.hidden !== open) return;
  const next = open ? tray.firstElementChild : tray.contains(document.activeElement) && $("#react");
  tray.hidden = !open;
  $("#react")?.setAttribute("aria-expanded", open);
  if (next) next.focus();
}

document.addEventListener("click", ({ target }) => offerReactions(Boolean(target.closest("#react")) && $("#reactions").hidden));
document.addEventListener("keydown", ({ key }) => key === "Escape" && offerReactions(false));

// Removing a person asks first.
document.addEventListener("htmx:confirm", (event) => {
  const { question, issueRequest } = event.detail;
  if (!question) return;
  event.preventDefault();
  const dialog = $("#confirm-remove");
  Object.assign(dialog.querySelector("bdi"), { textContent: question, translate: true });
  dialog.querySelector("[data-confirm]").onclick = () => issueRequest(true);
  dialog.showModal();
});

function tick() {
  const clock = $("#clock");
  if (!clock) return;
  // Our idea of the server's time lags by the length of a reply's journey, which can add a second.
  const left = Math.min(clock.dataset.seconds, clock.dataset.ends - serverNow() / 1000);
  const seconds = Math.max(0, Math.ceil(left));
  clock.firstElementChild.textContent = seconds;
  clock.classList.toggle("short", seconds <= 5);
}

// A page that has just loaded repeats only the news about its own visitor.
const said = new Set([...document.querySelectorAll("#news > :not([data-for-you])")].map(({ id }) => id));

function tellNews() {
  const news = [...document.querySelectorAll("#news > *")].filter(({ id }) => !said.has(id));
  news.forEach(({ id }) => said.add(id));
  const text = news.map((item) => item.textContent).join(" ");
  if (text) ($("#news").hidden ? notify : announce)(text);
}

// A host who is away in a chat app, sending the link, sees an arrival in the tab's title.
const title = document.title;
const people = () => all("#waiting-room .person:has(.presence)");
let known = new Set(people().map(({ id }) => id));
let arrival = "";

function showArrival() {
  const newcomer = people().findLast(({ id }) => !known.has(id));
  known = new Set(people().map(({ id }) => id));
  if (newcomer) arrival = $("#invite").dataset.hasCome.replace("{name}", () => newcomer.querySelector("bdi").textContent);
  if (!document.hidden) arrival = "";
  if ($("#waiting-room")) document.title = arrival ? `${arrival} · ${title}` : title;
}
document.addEventListener("visibilitychange", showArrival);

function refresh() {
  showArrival();
  tick();
  tellNews();
  stayAwake($("#table").matches('[data-seated]:is([data-in-match], [data-status="waiting"])'));
  $("#react")?.setAttribute("aria-expanded", !$("#reactions").hidden);
  for (const reaction of document.querySelectorAll("#table q")) {
    if (!said.has(reaction.id)) announce(`${reaction.parentNode.querySelector("bdi").textContent}: ${reaction.textContent}`);
    said.add(reaction.id);
  }
  const name = $("#join-name");
  if (name) name.defaultValue = $("#invite").dataset.name;
  // Someone else may have changed a level that this page's menu had been used on.
  for (const option of document.querySelectorAll(".roster option[selected]")) option.selected = true;
}

document.addEventListener("table:updated", refresh);
setInterval(tick, 250);
refresh();
