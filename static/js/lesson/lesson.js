// Points at the card or button that the lesson asks for, and reads each step aloud.
import { announce } from "../board/words.js";

let said = "";

function point() {
  const lesson = document.getElementById("lesson");
  if (!lesson) return;
  const { move } = lesson.dataset;
  document.querySelector(move === "pass" ? "#pass" : `#hand [data-card="${move}"]`)?.classList.add("pointed");
  const text = lesson.querySelector("p").textContent;
  if (text !== said) announce((said = text));
}

document.addEventListener("table:updated", point);
point();
