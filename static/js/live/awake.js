// Keeps the screen on. A phone that dims while others think would show its owner as away.
let isWanted = false;
let held; // a promise of the lock

function settle() {
  if (!isWanted || document.hidden) return void (held = void held?.then((lock) => lock?.release()));
  if (held || !navigator.wakeLock) return;
  const forget = () => void (held === asked && (held = undefined));
  const asked = (held = navigator.wakeLock.request("screen").then((lock) => {
    lock.addEventListener("release", forget);
    return lock;
  }, forget));
}

export function stayAwake(wanted) {
  isWanted = wanted;
  settle();
}

document.addEventListener("visibilitychange", settle);
// WebKit refuses a lock without a recent tap, so a refusal is forgotten and each tap asks again.
document.addEventListener("click", settle);
