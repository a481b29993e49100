// What is hidden that a player needs: a card's rank or suit, or a seat's passes.
() => {
  const faults = [];
  const isLarge = document.documentElement.matches('[data-on~="large_print"]');
  function rankWidth(card, face) {
    const pen = document.createElement("canvas").getContext("2d");
    Object.assign(pen, { font: `700 ${face.fontSize} ${face.fontFamily}`, letterSpacing: face.letterSpacing });
    return card.dataset.card === "JK" ? 3 : pen.measureText(card.dataset.card.slice(1)).actualBoundingBoxRight;
  }
  for (const card of document.querySelectorAll("#hand [data-card]")) {
    const { x, y } = card.getBoundingClientRect();
    const face = getComputedStyle(card, "::before");
    const [size, width] = [parseFloat(face.fontSize), parseFloat(face.width)];
    // In large print the index is text; otherwise it is where games/board/art draws it.
    const [across, down] = isLarge ? [rankWidth(card, face), size * 1.85] : [width * 0.28, width * 0.62];
    for (const point of [[x + 3, y + 4], [x + across, y + 4], [x + 3, y + down], [x + across, y + down]]) {
      const top = document.elementFromPoint(...point);
      if (top !== card) faults.push(`${card.dataset.card} is under ${top?.dataset.card ?? top?.id}`);
    }
  }
  for (const bubble of document.querySelectorAll(".seat:not(.mine) > em")) {
    const one = bubble.getBoundingClientRect();
    for (const part of bubble.parentNode.querySelectorAll(".dots, .chips, .backs b")) {
      const other = part.getBoundingClientRect();
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > 0 && down > 1) faults.push(`the bubble covers ${part.className}`);
    }
  }
  const name = document.querySelector(".bar .cut");
  if (name.textContent === "Standard" && name.scrollWidth > name.clientWidth) faults.push("Standard is cut");
  return [...new Set(faults)].slice(0, 3);
}
