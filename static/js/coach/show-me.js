// Show me: the page holds every step of both lines, and this puts one on the table.
import { positions, show as showMoment } from "../board/moments.js";
import { skip } from "../board/motion.js";
import { patch } from "../board/patch.js";
import "../board/spots.js";
import { $, all } from "../dom.js";

const steps = all("template.step");
const LAST = steps.length - 1;
const shown = () => Number($("#frame").dataset.step);

function go(number) {
  if (!steps[number]) return;
  const oneOn = number === shown() + 1;
  skip();
  const before = positions();
  patch($("#frame"), steps[number].content.firstElementChild.cloneNode(true));
  refresh();
  $("#announcer").textContent = $("#said").textContent;
  const { moment } = $("#frame").dataset;
  if (oneOn && moment) showMoment(moment, before);
}

function refresh() {
  const number = shown();
  const isBetter = number < Number($("#worse-line").value);
  $("#earlier").value = number - 1;
  $("#later").value = number + 1;
  $("#earlier").setAttribute("aria-disabled", number === 0);
  $("#later").setAttribute("aria-disabled", number === LAST);
  $("#better-line").setAttribute("aria-current", isBetter);
  $("#worse-line").setAttribute("aria-current", !isBetter);
  $("#way-back").classList.toggle("due", number === LAST);
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || $("dialog[open], .menu[open]")) return;
  const wanted = steps.length ? { ArrowLeft: shown() - 1, ArrowRight: shown() + 1, Home: 0, End: LAST } : {};
  if (event.key === "Escape") $("#way-back").click();
  else if (event.key in wanted) go(wanted[event.key]);
  else return;
  event.preventDefault();
});

if (steps.length) {
  $("#steps").addEventListener("submit", (event) => {
    event.preventDefault();
    go(Number(event.submitter.value));
  });
  refresh();
}
