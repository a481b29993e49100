// The live table: takes each update, then animates, sounds and announces what is new in it.
import { connect } from "./connection.js";
import { refreshHand } from "./hand.js";
import { fly } from "../board/motion.js";
import { definePatch } from "../board/patch.js";
import { setPreference } from "../preferences.js";
import { sound } from "../sound.js";
import { announce, notify, say } from "../board/words.js";
import { $, all } from "../dom.js";

const title = document.title;

function look(table) {
  return {
    ...table.dataset,
    log: $(".log"),
    entries: all(".log > li").length,
    filled: new Set(all("#layout [data-filled]").map((spot) => spot.dataset.spot)),
    hand: new Map(all("#hand [data-card]").map((card) => [card.dataset.card, card.getBoundingClientRect()])),
    mover: $(".seat[aria-current]")?.getBoundingClientRect(),
    focus: table.contains(document.activeElement) ? document.activeElement : null,
  };
}

function present(table, before) {
  const { status, version } = table.dataset;
  const sameGame = before.log === $(".log");
  const entries = all(".log > li");
  const news = entries.slice(0, sameGame ? entries.length - before.entries : undefined).reverse();
  news.slice(-8).forEach((entry) => announce(entry.dataset.say));
  // On a phone the log is out of sight, and a card would just vanish from the hand.
  const forMe = news.findLast((entry) => "forYou" in entry.dataset);
  if (forMe) notify(forMe.textContent);

  const landed = all("#layout [data-filled]").filter((spot) => !before.filled.has(spot.dataset.spot));
  if (sameGame) landed.forEach((spot) => fly(spot, before.hand.get(spot.dataset.spot) ?? before.mover));
  if (news.length) sound(!sameGame ? "deal" : landed.length ? "card" : "pass");

  if (status === "your-turn" && version !== before.version) {
    announce($("#prompt").textContent);
    sound("turn");
  } else if (status === "over" && before.status !== "over") {
    announce($("#headline").textContent);
    sound($(".result.won") ? "won" : "over");
  }
}

/** When the focused control has gone, the nearest useful one takes over. */
function keepFocus({ focus, hand }) {
  if (!focus || focus.isConnected) return;
  const cards = all("#hand [data-card]");
  const index = Math.max(0, [...hand.keys()].indexOf(focus.dataset.card));
  const next = cards[Math.min(index, cards.length - 1)] ?? $("#skip") ?? $("#headline") ?? $("#pass");
  next?.focus({ preventScroll: true });
}

function refresh(table, newTurn) {
  refreshHand(newTurn);
  const pace = $(`#pace [value="${table.dataset.pace}"]`);
  if (pace && !$("#pace").matches(".htmx-request")) pace.checked = true; // another host may have set it
  document.title = table.dataset.status === "your-turn" ? `${say("yourTurn")} · ${title}` : title;
}

definePatch((table, fresh, swap) => {
  // Replies, frames and polls can overtake each other.
  if (Number(fresh.dataset.revision) <= Number(table.dataset.revision)) return;
  const before = look(table);
  swap();
  refresh(table, table.dataset.version !== before.version);
  keepFocus(before);
  present(table, before);
  document.dispatchEvent(new Event("table:updated"));
});

/** htmx looks for the table around the control that asked, which a frame may have removed. */
function swapIfSenderHasGone({ target, detail }) {
  if (target.isConnected || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  htmx.swap($("#live-table"), detail.serverResponse, { swapStyle: "none" });
}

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
document.addEventListener("htmx:beforeSend", ({ target }) => {
  $("#notice").replaceChildren();
  target.addEventListener("htmx:beforeSwap", swapIfSenderHasGone);
});
document.addEventListener("htmx:sendError", () => notify(say("notSent")));
document.addEventListener("htmx:timeout", () => notify(say("notSent")));
document.addEventListener("htmx:responseError", () => $("#notice p") || notify(say("notSent")));
$("#pace")?.addEventListener("change", ({ target }) => setPreference("pace", target.value));

refresh($("#table"), true);
connect();
