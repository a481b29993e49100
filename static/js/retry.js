// For a page that stands in for another, at that page's address: it reloads once the answer would differ.
// It imports nothing, since the service worker keeps it for when there is no connection.

const { retryWhile, ownPath } = document.querySelector("[data-retry-while]").dataset;
let timer, watchedSince;

async function ask() {
  try {
    const { status } = await fetch(location.href, { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(8000) });
    if (status < 500 && status !== 429 && String(status) !== retryWhile) return location.reload();
  } catch {} // out of reach
  // From 2 s up to 30 s, and unevenly, so that a class never asks at once.
  askIn(Math.min(30000, 2000 + (performance.now() - watchedSince) / 20) * (0.5 + Math.random() / 2));
}

function askIn(wait) {
  clearTimeout(timer);
  if (!document.hidden && location.pathname !== ownPath) timer = setTimeout(ask, wait);
}

function startAfresh() {
  watchedSince = performance.now();
  askIn(500 + 1000 * Math.random());
}

document.addEventListener("visibilitychange", startAfresh);
addEventListener("online", startAfresh);
startAfresh();
