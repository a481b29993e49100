// The live table: takes each update, then animates, sounds and announces what is new in it.
import { settle } from "./carrying.js";
import { connect, isCatchingUp } from "./connection.js";
import { refreshHand } from "./hand.js";
import { celebrate, positions, show } from "../board/moments.js";
import { definePatch } from "../board/patch.js";
import "../board/side.js";
import "../board/spots.js";
import { isOn, setPreference } from "../preferences.js";
import { sound } from "../sound.js";
import { announce, notify, say } from "../board/words.js";
import { $, all } from "../dom.js";

const title = document.title;

function look(table) {
  return {
    ...table.dataset,
    log: $(".log"),
    entries: all(".log > li").length,
    hand: all("#hand [data-card]").map((card) => card.dataset.card),
    positions: positions(),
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

  if (version !== before.version) before.positions.set(settle(), null);
  const moments = news.map((entry) => entry.dataset.moment);
  const isLive = !isCatchingUp() && !document.hidden;
  // "Skip to the result" brings many moves at once.
  if (isLive) moments.slice(-6).forEach((moment) => show(moment, before.positions));
  if (!sameGame) isFirstSight();
  if (news.length) sound(!sameGame ? "deal" : /^(pass|cover|stop)/.test(moments.at(-1)) ? "pass" : "card");

  if (status === "your-turn" && version !== before.version) {
    announce($("#prompt").textContent);
    signalTurn();
  } else if (status === "over" && before.status !== "over") {
    announce(all("#headline, #story").map((line) => line.textContent).join(" "));
    sound($(".result.won") ? "won" : "over");
    if (isLive && $(".result.won")) celebrate();
  }
}

function signalTurn() {
  sound("turn");
  if (isOn("vibrate")) navigator.vibrate?.(120);
}

/** Whether this tab has yet to show the game on the table. A reload keeps history.state. */
function isFirstSight() {
  const game = $(".log")?.id;
  if (history.state?.game === game) return false;
  history.replaceState({ game }, "");
  return true;
}

/** When the focused control has gone, the nearest useful one takes over. */
function keepFocus({ focus, hand }) {
  if (!focus || focus.isConnected) return;
  const cards = all("#hand [data-card]");
  const index = Math.max(0, hand.indexOf(focus.dataset.card));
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
  const newer = fresh.dataset.revision - table.dataset.revision;
  if (newer < 0 || (newer === 0 && !("uncovered" in fresh.dataset))) return;
  if (!document.dispatchEvent(new CustomEvent("table:arriving", { detail: fresh, cancelable: true }))) return;
  const before = look(table);
  swap();
  refresh(table, table.dataset.version !== before.version || table.dataset.status !== before.status);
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

document.addEventListener("htmx:beforeSend", ({ target }) => {
  $("#notice").replaceChildren();
  target.addEventListener("htmx:beforeSwap", swapIfSenderHasGone);
});
document.addEventListener("htmx:sendError", () => notify(say("notSent")));
document.addEventListener("htmx:timeout", () => notify(say("notSent")));
document.addEventListener("htmx:responseError", () => $("#notice p") || notify(say("notSent")));
$("#pace")?.addEventListener("change", ({ target }) => setPreference("pace", target.value));

refresh($("#table"), true);
// Start leads here with the cards just dealt. A quick CPU may have moved already.
const isFresh = all(".log > li").length <= $("#table").dataset.players && !$("#result");
if (isFirstSight() && $(".log")) {
  if (isFresh) show($("#entry-0").dataset.moment);
  if ($("#table").dataset.status === "your-turn") signalTurn();
}
connect();
