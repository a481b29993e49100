// The daily deal's result: copies the line to share, and fills in the review when it is ready.
const $ = (selector) => document.querySelector(selector);
const POLL = 700;
const POLL_WHEN_OFFLINE = 3000;

$("#copy")?.addEventListener("click", async () => {
  const note = $("#copied");
  try {
    await navigator.clipboard.writeText($("#line").textContent);
    note.textContent = note.dataset.done;
  } catch {
    getSelection().selectAllChildren($("#line")); // plain http has no clipboard
    note.textContent = note.dataset.failed;
  }
});

async function awaitReview(url) {
  try {
    const { judged, turns } = await (await fetch(url)).json();
    if (judged < turns) return setTimeout(awaitReview, POLL, url);
    const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    for (const part of ["#accuracy", "#rank", "#line", "#ranking"]) {
      if (fresh.querySelector(part)) $(part).replaceChildren(...fresh.querySelector(part).childNodes);
    }
  } catch {
    setTimeout(awaitReview, POLL_WHEN_OFFLINE, url);
  }
}

const { reviewing } = $("#daily").dataset;
if (reviewing) awaitReview(reviewing);
