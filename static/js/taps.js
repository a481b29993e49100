// Every tap counts once: a first tap is never lost, and a second never lands on something new.
// Not a module, so that it runs before the page is drawn and before any other listener is added.
(() => {
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 20;
  const CONTROLS = "a, button, input, label, select, summary";

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // A page looks ready before its modules have come. What is pressed meanwhile waits for them.
  let early = new Map();
  function keepIfEarly(event) {
    const { target, type } = event;
    const control = type === "change" ? target : target.closest("button");
    if (!early || !control) return;
    if (type === "click") drop(event);
    // Nobody covers or gives a card that they have not seen chosen.
    if (!control.matches("[data-needs-card]")) early.set(control, type);
  }
  // On the window, this comes after htmx has wired up the document.
  addEventListener("DOMContentLoaded", () =>
    setTimeout(() => {
      const kept = early;
      early = null;
      for (const [control, type] of kept) {
        if (type === "click") control.click();
        else control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }),
  );

  // The last tap is stored, since its second half may land on the next page.
  let last = { at: 0 };
  try {
    last = JSON.parse(sessionStorage.getItem("tap")) ?? last;
  } catch {} // storage can be switched off
  const timeLeft = () => (Date.now() < last.at ? 0 : last.at + DOUBLE_TAP_MS - Date.now());

  /** The control at an element, unless it is a card that one tap only selects. */
  function controlAt(element) {
    const control = element?.closest(CONTROLS);
    return control?.matches(':root:not([data-on~="one_tap"]) #hand [data-card]') ? null : (control?.control ?? control);
  }

  function guard(event) {
    if (!event.detail) return; // from the keyboard, or from a script
    const [x, y, control] = [event.clientX, event.clientY, controlAt(event.target)];
    const isSecond = timeLeft() > 0 && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
    if (isSecond && control && control !== last.control) return drop(event);
    if (isSecond && !control) return;
    last = { at: Date.now(), x, y, control };
    fading.forEach((fade) => fade.finish()); // the finger has moved on
    try {
      sessionStorage.setItem("tap", JSON.stringify({ at: last.at, x, y }));
    } catch {}
  }

  // A control that is guarded does not look ready: it fades in.
  const fading = new Map();
  new MutationObserver(() => {
    const duration = timeLeft();
    const control = duration > 0 && controlAt(document.elementFromPoint(last.x, last.y));
    if (!control || control === last.control || fading.has(control)) return;
    const fade = control.animate({ opacity: [0.5, 1], pointerEvents: ["none", "none"] }, duration);
    fading.set(control, fade);
    fade.onfinish = () => fading.delete(control);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["open", "hidden"] });

  addEventListener("click", guard, true);
  addEventListener("click", keepIfEarly, true);
  addEventListener("change", keepIfEarly, true);

  // A double click sends a form once.
  const sentAt = new WeakMap();
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || (event.submitter?.formMethod || form.method) !== "post") return;
    if (performance.now() - sentAt.get(form) < 2000) return event.preventDefault();
    sentAt.set(form, performance.now());
  });
})();
