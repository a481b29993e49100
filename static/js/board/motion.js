// A card's flight from its player to its spot.

const still = matchMedia("(prefers-reduced-motion: reduce)");

export function fly(spot, from) {
  if (still.matches || !from) return;
  const to = spot.getBoundingClientRect();
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  spot.animate(
    [
      { transform: `translate(${x}px, ${y}px) scale(1.15)`, opacity: 0.5, zIndex: 5 },
      { transform: "none", zIndex: 5 },
    ],
    { duration: 260, easing: "cubic-bezier(.2, .7, .3, 1)" },
  );
}
