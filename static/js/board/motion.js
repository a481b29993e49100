// How things move. The page always holds the true table, and motion is only laid over it.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";
const running = new Set();

export const isStill = () => still.matches;
export const boxOf = (element) => element?.getBoundingClientRect();
const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];

export function animate(element, frames, timing) {
  const animation = element.animate(frames, { duration: 300, easing: EASE, fill: "backwards", ...timing });
  running.add(animation);
  animation.finished.then(() => running.delete(animation));
  return animation;
}

export const skip = () => running.forEach((animation) => animation.finish());
addEventListener("pointerdown", skip, true);
addEventListener("keydown", skip, true);

/** Brings an element to where it already is, from the box `from`. */
export function arrive(element, from, timing) {
  if (!element || !from) return;
  const [[x, y], [toX, toY]] = [middle(from), middle(boxOf(element))];
  const transform = `translate(${x - toX}px, ${y - toY}px) scale(1.2)`;
  animate(element, [{ transform, opacity: 0, zIndex: 5 }, { opacity: 1, offset: 0.15 }, { transform: "none", zIndex: 5 }], timing);
}

/** A loose card, to move over the table. `card` is its notation, or "back". */
export function ghost(card, width) {
  const element = document.createElement("i");
  element.className = `card ghost ${{ JK: "joker", back: "back" }[card] ?? card[0]}`;
  element.dataset.face = card;
  element.style.setProperty("--w", `${width}px`);
  document.body.append(element);
  return element;
}

/** The transform that lays a ghost of this width on a box. */
export function onto(box, width, scale = 1) {
  const [x, y] = middle(box);
  return `translate(${x - width / 2}px, ${y - width * 0.7}px) scale(${scale})`;
}

/** Sends a ghost through each of the boxes in turn. */
export function travel(card, boxes, timing) {
  if (!boxes.every(Boolean)) return;
  const element = ghost(card, 40);
  const frames = boxes.map((box) => ({ transform: onto(box, 40), easing: EASE }));
  animate(element, frames, { easing: "linear", ...timing }).finished.then(() => element.remove());
}
