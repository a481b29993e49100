// Your own card on its way to its spot: dragged there, or sent ahead of the server's answer.
import { boxOf, ghost, isStill, onto } from "../board/motion.js";
import { $, all } from "../dom.js";

const DRAG_PX = 8;
const REACH_PX = 60; // a spot is smaller than a finger
let carried = null;

function pickUp(button) {
  const box = boxOf(button);
  const width = parseFloat(getComputedStyle(button, "::before").width);
  const home = onto({ x: box.x, y: box.y, width, height: width * 1.4 }, width);
  const element = ghost(button.dataset.card, width);
  element.style.transform = home;
  // An animation, since an update would wipe a class or a style.
  const hidden = button.animate({ opacity: [0, 0] }, { fill: "forwards" });
  return { button, element, width, home, hidden };
}

function glide({ element }, transform) {
  const from = getComputedStyle(element).transform;
  element.style.transform = transform;
  return element.animate({ transform: [from, transform] }, { duration: isStill() ? 0 : 220, easing: "ease-out" }).finished;
}

export function sendAhead(card, spot) {
  const button = $(`#hand [data-card="${card}"]`);
  if (carried?.button !== button) settle();
  carried ??= pickUp(button);
  const box = boxOf($(`#layout [data-spot="${spot}"]`));
  carried.landing = glide(carried, onto(box, carried.width, box.width / carried.width));
}

/** The card goes back if it is still in the hand. Returns it if it has been played. */
export function settle() {
  if (!carried) return null;
  const was = carried;
  carried = null;
  const refused = was.button.isConnected;
  Promise.resolve(refused ? glide(was, was.home) : was.landing).then(() => {
    was.element.remove();
    was.hidden.cancel();
  });
  return refused ? null : was.button.dataset.card;
}

function nearestSpot({ clientX, clientY }) {
  const distance = (spot) => {
    const { x, y, width, height } = boxOf(spot);
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) - width / 2;
  };
  return all("#layout .lit").filter((spot) => distance(spot) < REACH_PX).sort((a, b) => distance(a) - distance(b))[0];
}

/** `begin` gets the card that starts to move, and `drop` the lit spot that it is let go on. */
export function allowDragging(begin, drop) {
  let grip = null;
  document.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("#hand [data-playable]");
    if (event.isPrimary) grip = button && !event.button && !carried ? { button, x: event.clientX, y: event.clientY } : null;
  });
  document.addEventListener("pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
    if (!grip || !isPrimary) return;
    if (!grip.moving && Math.hypot(x - grip.x, y - grip.y) > DRAG_PX) {
      grip.moving = true;
      begin(grip.button);
      carried = pickUp(grip.button);
    }
    if (grip.moving && carried) carried.element.style.transform = onto({ x, y, width: 0, height: 0 }, carried.width, 0.8);
  });
  function letGo(event) {
    if (!event.isPrimary) return;
    const dragged = grip?.moving;
    grip = null;
    if (!dragged) return;
    // The click that ends a drag is not a tap.
    const swallow = (click) => click.stopImmediatePropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    const spot = event.type === "pointerup" && carried && nearestSpot(event);
    if (spot) drop(spot);
    if (!carried?.landing) settle();
  }
  document.addEventListener("pointerup", letGo);
  document.addEventListener("pointercancel", letGo);
}
