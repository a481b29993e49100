// What is wrong with the table as it is drawn now: anything that scrolls, is cut, overlaps or is too small.
async (smallestText) => {
  // A control that has just come under the finger takes no tap until it has faded in.
  const isGuard = (animation) => animation.effect.getKeyframes()[0]?.pointerEvents === "none";
  await Promise.allSettled(document.getAnimations().filter(isGuard).map((fade) => fade.finished));

  const faults = [];
  const report = (what, node) => faults.push(`${what}: ${node.outerHTML.slice(0, 90)}`);
  const box = (node) => node.getBoundingClientRect();
  const isOutside = (inner, outer) => ["left", "top"].some((s) => inner[s] < outer[s] - 1) || ["right", "bottom"].some((s) => inner[s] > outer[s] + 1);
  const clipped = new Map([[null, false]]);
  function isClipped(node) {
    if (!clipped.has(node)) clipped.set(node, getComputedStyle(node).clipPath !== "none" || isClipped(node.parentElement));
    return clipped.get(node);
  }
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (node) => node.checkVisibility({ visibilityProperty: true }) && !isClipped(node),
  );
  const screen = new DOMRect(0, 0, visualViewport.width, visualViewport.height);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > screen.width || scrollHeight > screen.height) faults.push(`scrolls: ${scrollWidth}×${scrollHeight}`);

  for (const node of shown(".board *")) {
    const style = getComputedStyle(node);
    if (!node.matches(".open-hand bdi") && isOutside(box(node), screen)) report("off the screen", node);
    const hasSigns = ["::before", "::after"].some((part) => !["none", '""'].includes(getComputedStyle(node, part).content));
    const texts = [...node.childNodes].filter((child) => child.nodeValue?.trim());
    if ((texts.length || hasSigns) && parseFloat(style.fontSize) < smallestText) report("small text", node);
    // Only a name, a person's or the rules', may end in an ellipsis.
    if (node.matches("bdi, .cut, .seat > *")) continue;
    for (const text of texts) {
      const range = new Range();
      range.selectNode(text);
      const holder = node.closest(".button, .seat, .open-hand, #caption, #turn, .sheet, .bar, [data-spot], .board");
      const [inner, outer] = [box(range), box(holder)];
      if (isOutside(inner, new DOMRect(outer.x, outer.y - 2, outer.width, outer.height + 4))) report("spills", node);
    }
  }
  for (const name of shown(".seat bdi")) {
    if (/^CPU/.test(name.textContent) && name.scrollWidth > name.clientWidth) report("cut name", name);
  }

  const parts = shown(".logo, .bar > *, .menu > summary, .seats, #layout, #turn, #caption, #why, #hand-box #hand, .open-hand, .actions > *, .result, #deck");
  for (const [n, a] of parts.entries()) {
    for (const b of parts.slice(n + 1)) {
      const [one, other] = [box(a), box(b)];
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > 1 && down > 1) report(`overlaps ${b.id || b.className}`, a);
    }
  }
  for (const card of shown(".open-hand .card")) if (isOutside(box(card), box(card.closest(".open-hand")))) report("spills", card);

  for (const target of shown("#live-table [data-playable], .actions .button, #result-buttons .button")) {
    const { x, y, width, height } = box(target);
    const corners = [[x + 4, y + 4], [x + 40, y + 4], [x + 4, y + 40], [x + 40, y + 40]];
    const cover = corners.map((point) => document.elementFromPoint(...point)).find((hit) => !target.contains(hit));
    if (Math.min(width, height) < 43.9) report("small target", target);
    else if (cover !== undefined) report(`covered by ${cover?.outerHTML.slice(0, 80)}`, target);
  }
  return faults.slice(0, 6);
}
