// What a move looks like. The server names each moment: see `moment` in games/board/log.py.
import { animate, arrive, boxOf, isStill, travel } from "./motion.js";
import { $, all } from "../dom.js";

const spotOf = (card) => $(`#layout [data-spot="${card}"]`);
const seatOf = (seat) => $(`#table [data-seat="${seat}"]`);

/** Where a seat's cards are. */
function placeOf(seat) {
  const element = seatOf(seat);
  return boxOf(element?.matches(".mine") ? $("#hand") : (element?.querySelector(".backs") ?? element));
}

/** Where everything stands before an update, for its cards to start from. */
export function positions() {
  const cards = all("#table [data-card]").map((card) => [card.dataset.card, boxOf(card)]);
  const seats = all("#table [data-seat]").map(({ dataset: { seat } }) => [seat, placeOf(seat)]);
  return new Map([...cards, ...seats]);
}

const MOMENTS = {
  deal(sevens) {
    const deck = boxOf($("#layout"));
    const seats = all("#table .seat:not(.mine)").map(({ dataset }) => placeOf(dataset.seat));
    for (let n = 0; n < 4 * seats.length; n++) {
      travel("back", [deck, seats[n % seats.length]], { delay: (n * 110) / seats.length, duration: 240 });
    }
    all("#hand .card").forEach((card, n, hand) => arrive(card, deck, { delay: (n * 400) / hand.length }));
    sevens.forEach(([seat, card], n) => arrive(spotOf(card), placeOf(seat), { delay: 560 + n * 60 }));
  },
  play(cards, from) {
    for (const [seat, card] of cards) arrive(spotOf(card), from(seat, card));
  },
  pass([[seat]]) {
    const mine = seatOf(seat)?.matches(".mine") && $("#pass");
    const bubble = seatOf(seat)?.querySelector("em");
    if (bubble) animate(bubble, { scale: [0, 1.25, 1] });
    const dot = (mine || seatOf(seat))?.querySelector(".dots s");
    if (dot) animate(dot, { scale: [1, 1.9, 1], backgroundColor: ["#f2c25b", "#ff9f5a", "#0000"] }, { duration: 600 });
  },
  cover([[seat, card]], from) {
    const pile = seatOf(seat)?.matches(".mine") ? (spotOf(card) ?? $("#hand")) : seatOf(seat)?.querySelector(".pile-count");
    travel("back", [from(seat, card), boxOf(pile)], { duration: 450 });
  },
  give([[giver, card], [asker]], from) {
    const arrived = $(`#table [data-card="${card}"]`);
    travel("back", [from(giver, card), boxOf(arrived) ?? placeOf(asker)], { duration: 600 });
    if (arrived) animate(arrived, { scale: ["0 1", "1 1"] }, { delay: 550 });
  },
  stop() {},
  spill(cards, from) {
    cards.forEach(([seat, card], n) => arrive(spotOf(card), from(seat, card), { delay: (n * 600) / cards.length, duration: 380 }));
  },
  joker([[player], [holder, spot], ...bridged], from) {
    const start = from(player, "JK") ?? boxOf(spotOf(spot));
    travel("JK", [start, boxOf(spotOf(spot)), boxOf(spotOf(spot)), placeOf(holder)], { duration: 1000 });
    if (spotOf(spot).matches("[data-filled]")) arrive(spotOf(spot), from(holder, spot), { delay: 400 });
    for (const [seat, card] of bridged) arrive(spotOf(card), from(seat, card), { delay: 600 });
  },
};

/** `before` is from `positions`. A card that it maps to null has already made its journey. */
export function show(moment, before = new Map()) {
  if (isStill()) return;
  const [kind, ...parts] = moment.split(" ");
  const from = (seat, card) => (before.has(card) ? before.get(card) : before.get(seat));
  MOMENTS[kind](parts.map((part) => part.split(":")), from);
}

export function celebrate() {
  if (isStill()) return;
  const { x, y, width } = boxOf($("#headline"));
  animate($("#headline"), { scale: [0.4, 1] }, { duration: 500 }); // any larger would widen the page
  for (let n = 0; n < 32; n++) {
    const piece = Object.assign(document.createElement("i"), { className: `confetti ${"SHDC"[n % 4]}` });
    document.body.append(piece);
    const [across, up] = [(Math.random() - 0.5) * Math.min(width, 560), 40 + Math.random() * 130];
    const at = (part, rise) => `translate(${x + width / 2 + across * part}px, ${y - rise}px) rotate(${across * part * 3}deg)`;
    const frames = [{ transform: at(0, 0), easing: "ease-out" }, { transform: at(0.7, up), opacity: 1, offset: 0.35, easing: "ease-in" }, { transform: at(1, -140), opacity: 0 }];
    animate(piece, frames, { duration: 1100 + n * 15, easing: "linear" }).finished.then(() => piece.remove());
  }
}
