// Choosing a move. The choice stays in this page until it is played, and the rules stay on the
// server: a card lists its plays in data-playable, and has its cover or gift in data-face-down.
import { allowDragging, sendAhead, settle } from "./carrying.js";
import { isOn } from "../preferences.js";
import { announce, notify, say } from "../board/words.js";
import { $, all } from "../dom.js";

const cardButton = (card) => $(`#hand [data-card="${card}"]`);
const myTurn = () => $("#table").dataset.status === "your-turn";

let chosen = null; // a card in the hand
let jokerSpot = null; // where the joker goes, while its bridge card is still to choose
let advice = ""; // what the prompt says with nothing chosen
let passing;
const coveringRest = new Set(); // hands. The server is not told, so the others cannot be.
let hint = null; // the coach's move and reason, until the player chooses otherwise

function parse(text) {
  const [, faceDown] = text.match(/^(?:cover|give):(.+)/) ?? [];
  if (faceDown) return { text, card: faceDown, isFaceDown: true };
  const [spot, bridge] = text.replace("JK:", "").split("+");
  return { text, card: text.split(":")[0], spot, bridge };
}

const movesOf = (button) => (button?.dataset.playable ?? button?.dataset.faceDown)?.split(" ") ?? [];

/** The moves that the choice so far still allows. */
function candidates() {
  return movesOf(cardButton(chosen))
    .map(parse)
    .filter((move) => !jokerSpot || move.spot === jokerSpot)
    .filter((move) => !hint || move.text === hint.move);
}

function show(text) {
  if (!$("#advice")) return;
  const moves = candidates();
  if (!moves.length) chosen = jokerSpot = null;
  const only = moves.length === 1 ? moves[0] : null;

  for (const spot of all("#layout button")) {
    const lit = moves.some((move) => move.spot === spot.dataset.spot);
    spot.classList.toggle("lit", lit);
    spot.tabIndex = lit && chosen === "JK" ? 0 : -1;
  }
  const cards = all("#hand [data-card]");
  // Any card may be covered or given, so then Tab stops at just one, and goes on to the button.
  const entry = $("#hand [data-playable]") ? null : (cardButton(chosen) ?? $("#hand [data-face-down]") ?? cards[0]);
  for (const button of cards) {
    const { card, playable, faceDown } = button.dataset;
    const lit = Boolean(jokerSpot || only) && moves.some((move) => move.bridge === card);
    button.classList.toggle("lit", lit);
    button.setAttribute("aria-disabled", !playable && !faceDown && !lit);
    if (playable || faceDown) button.setAttribute("aria-pressed", card === chosen);
    // Tab stops at the cards that can be used; the arrow keys reach them all.
    button.tabIndex = playable || lit || button === entry ? 0 : -1;
  }

  $("#advice").textContent = text ?? nextStep();
  $("#prompt").classList.toggle("hinted", Boolean(hint));
  const play = $("#play");
  if (!play) return;
  const pass = $("#pass");
  if (pass.matches("[data-needs-card]:not([title])")) {
    pass.value = only?.text ?? "";
    pass.setAttribute("aria-disabled", !only);
    pass.textContent = only ? cardButton(chosen).dataset.label : pass.dataset.needsCard;
  }
  pass.classList.toggle("hinted", hint?.move === pass.value);
  $("#cover-rest")?.setAttribute("aria-pressed", coveringRest.has($("#cover-rest").dataset.hand));
  const isPlay = only && !only.isFaceDown;
  play.value = isPlay ? only.text : "";
  play.setAttribute("aria-disabled", !isPlay);
  play.textContent = !isPlay ? say("play") : chosen === "JK" ? say("playJoker") : say("playCard", chosen);
}

function nextStep() {
  if (hint) return hint.shown;
  if (!chosen) return advice;
  if (chosen !== "JK") return cardButton(chosen).dataset.says ?? say("tapAgain", chosen);
  return jokerSpot ? say("chooseBridge", jokerSpot) : say("chooseSpot");
}

function choose(card, text) {
  [chosen, jokerSpot, hint] = [card, null, null];
  show(text);
  // A panel may have taken the prompt's place.
  if (text && getComputedStyle($("#prompt")).clipPath !== "none") notify(text);
  else announce($("#advice").textContent);
}

function send(move) {
  const play = $("#play");
  play.value = move.text;
  play.form.requestSubmit(play);
}

function tapCard(button, byKeyboard) {
  const { card, playable, faceDown, says } = button.dataset;
  const moves = candidates();
  if (button.classList.contains("lit")) return send(moves.find((move) => move.bridge === card));
  if (!myTurn()) return notify(say("notYourTurn"));
  if (faceDown) return choose(card); // for good, so only its button sends it
  if (!playable) return choose(null, says ?? (card === "JK" ? say("noJoker") : say("notYet", card)));
  if (card === chosen) return moves.length === 1 ? send(moves[0]) : choose(null);
  choose(card);
  if (isOn("one_tap") && card !== "JK") send(candidates()[0]);
  else if (card === "JK" && byKeyboard) $("#layout .lit").focus();
}

function tapSpot({ dataset: { spot } }, byKeyboard) {
  if (chosen === "JK" && hint && candidates()[0].spot !== spot) return choose("JK");
  if (chosen === "JK") jokerSpot = null;
  const moves = candidates().filter((move) => move.spot === spot);
  if (moves.length === 1) return send(moves[0]);
  if (!moves.length) return cardButton(spot)?.dataset.playable ? tapCard(cardButton(spot)) : show();
  jokerSpot = spot;
  show();
  announce(nextStep());
  if (byKeyboard) $("#hand .lit").focus();
}

function pressButton(button, event) {
  // A quick CPU can hand the turn back between the two halves of a double click.
  if (event.detail > 1) return event.preventDefault();
  if (button.getAttribute("aria-disabled") === "true") {
    event.preventDefault();
    if (!myTurn()) notify(say("notYourTurn"));
    else if (button.title) notify(button.title);
    else if ("needsCard" in button.dataset) notify(say("chooseFirst"));
    else notify(chosen || !$("#hand [data-playable]") ? nextStep() : say("chooseCard"));
  } else if (button.id === "pass" && chosen && !("needsCard" in button.dataset)) {
    // It lies just under the hand, where a second tap on the card can stray.
    event.preventDefault();
    choose(null, say(`${button.value}Again`));
  } else if ("eliminates" in button.dataset) {
    event.preventDefault();
    $("#confirm-pass").showModal();
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const byKeyboard = event.detail === 0;
  if (button?.matches("#hand [data-card]")) tapCard(button, byKeyboard);
  else if (button?.matches("#layout [data-spot]")) tapSpot(button, byKeyboard);
  else if (button?.matches("#pass, #play")) pressButton(button, event);
  else if (button?.matches("#cover-rest") && event.detail < 2) toggleRest(button);
  else if (button?.matches("#confirm-pass [data-confirm]")) $("#move")?.requestSubmit($("#pass"));
});

allowDragging((button) => choose(button.dataset.card), tapSpot);

/** After a moment, so that the player sees that the turn came round. */
function moveIfStuck() {
  clearTimeout(passing);
  // A steady beat would tell the others that this hand is lost.
  const delay = 700 + ($("#cover-rest") ? Math.random() * 1300 : 0);
  passing = setTimeout(() => {
    const lost = coveringRest.has($("#cover-rest")?.dataset.hand) && $("#hand [data-face-down]");
    if (lost) {
      [chosen, hint] = [lost.dataset.card, null];
      show();
    }
    if (lost || (isOn("auto_pass") && $("#pass[data-free]"))) $("#move").requestSubmit($("#pass"));
  }, delay);
}

function toggleRest({ dataset: { hand } }) {
  if (!coveringRest.delete(hand)) coveringRest.add(hand);
  show();
  moveIfStuck();
}
document.addEventListener("preference", moveIfStuck);

// One request at a time for each turn. The next turn may come by socket before the reply does.
let sending = null;
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.id === "move" && sending === $("#table").dataset.version) event.preventDefault();
});
document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target.id !== "move") return;
  sending = $("#table").dataset.version;
  const sent = sending;
  const { card, spot } = parse(detail.requestConfig.parameters.move);
  if (spot && cardButton(card)) sendAhead(card, spot);
  detail.xhr.addEventListener("loadend", () => {
    if (sending !== sent) return; // the next turn's move is already on its way
    sending = null;
    if ($("#table").dataset.version === sent) settle();
  });
});

// htmx knows which button sent a form only if that button was clicked.
document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.id === "move") detail.parameters.move = detail.triggeringEvent.submitter.value;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && (chosen || hint)) {
    cardButton(chosen)?.focus();
    return choose(null);
  }
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const group = all(event.target.closest("#layout") ? "#layout .lit" : "#hand [data-card]");
  if (!step || event.altKey || !group.includes(event.target)) return;
  event.preventDefault();
  group.at((group.indexOf(event.target) + step) % group.length).focus();
});

/** Selects the coach's move, so that one button makes it. */
export function showHint(given) {
  hint = given;
  chosen = parse(hint.move).card; // no card is called "pass" or "stop"
  jokerSpot = null;
  show();
  announce(hint.said);
}

/** After the server has redrawn the table. A choice lasts only as long as its turn. */
export function refreshHand(newTurn) {
  if (newTurn) {
    chosen = jokerSpot = hint = null;
    $("#confirm-pass")?.close();
    moveIfStuck();
  }
  advice = $("#advice")?.textContent ?? "";
  show();
}
