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

const zone = $("[name=tz]");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone; // for the streak

// The page turns to the new day at midnight, also if the device slept through it.
const countdown = $("#next-deal");
if (countdown) {
  const midnight = Date.now() + (Number(countdown.dataset.seconds) + 1) * 1000;
  const [hours, minutes] = countdown.children;
  const ticking = setInterval(() => {
    const left = Math.ceil((midnight - Date.now()) / 60000);
    if (left > 0) return ([hours.textContent, minutes.textContent] = [Math.floor(left / 60), left % 60]);
    if (!navigator.onLine) return;
    clearInterval(ticking);
    location.reload();
  }, 1000);
}
