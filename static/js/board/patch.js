// An htmx swap that changes only what differs, so that focus, scrolling, an open dialog and a
// finger already on a card all survive an update.

const SET_BY_THE_PAGE = ["open", "translate"];
const keyOf = (node) => node.id || node.dataset?.card || node.dataset?.spot || "";
const alike = (a, b) => a.nodeName === b.nodeName && keyOf(a) === keyOf(b);

export function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (fresh.hasAttribute("data-grows")) {
    old.prepend(...[...fresh.children].filter((entry) => !document.getElementById(entry.id)));
  } else if (!fresh.hasAttribute("data-keep")) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
  }
}

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!SET_BY_THE_PAGE.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function patchChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((node) => alike(node, child));
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    patch(kept, child);
    return kept;
  });
  spare.forEach((node) => node.remove());
  // Moving an element takes its focus away, so stray text gives way instead.
  wanted.forEach((node, index) => {
    while (node.parentNode === old && old.childNodes[index] !== node && old.childNodes[index] instanceof Text) {
      old.childNodes[index].remove();
    }
    if (old.childNodes[index] !== node) old.insertBefore(node, old.childNodes[index] ?? null);
  });
}

/** Registers hx-swap-oob="patch". `around` gets the old and new element and the swap to call. */
export function definePatch(around) {
  htmx.defineExtension("patch", {
    isInlineSwap: (style) => style === "patch",
    handleSwap(style, target, fragment) {
      if (style !== "patch") return false;
      const fresh = fragment.firstElementChild;
      around(target, fresh, () => {
        patch(target, fresh);
        htmx.process(target);
      });
      return true;
    },
  });
}
