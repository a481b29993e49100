// Handing a link or a file to the rest of the phone.
import { $, copy } from "./dom.js";

const tell = (text) => $("#notice").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));

/** data-shares names the field or the line that holds it, or is the text itself. */
async function share({ dataset: { shares } }) {
  const source = /^#[\w-]+$/.test(shares) ? $(shares) : null;
  const text = source ? (source.value ?? source.textContent) : shares;
  if (navigator.share) {
    try {
      return await navigator.share(/^https?:\S+$/.test(text) ? { url: text } : { text });
    } catch ({ name }) {
      if (name === "AbortError" || name === "InvalidStateError") return; // closed, or open already
    }
  }
  if (source) return copy(source, $("#copied"));
  const line = Object.assign(document.createElement("span"), { textContent: text, className: "unseen" });
  $("main").append(line);
  const note = { dataset: { done: $("#notice").dataset.copied, failed: text } };
  await copy(line, note);
  line.remove();
  tell(note.textContent);
}

// The installed iOS app shows an attachment full screen, with no way back.
const fetched = new Map();
async function save({ href }) {
  try {
    if (!fetched.has(href)) {
      const reply = await fetch(href);
      if (!reply.ok) return location.assign(href); // a page that says why
      const name = reply.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1];
      const body = await reply.blob();
      fetched.set(href, new File([body], name, { type: body.type.split(";")[0] }));
    }
    await navigator.share({ files: [fetched.get(href)] });
  } catch ({ name }) {
    // A slow download outlasts the tap that allowed sharing.
    if (name === "NotAllowedError") return tell($("#notice").dataset.again);
  }
  fetched.delete(href);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-shares]");
  if (button) share(button);
  const link = navigator.standalone && navigator.share && event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  save(link);
});
