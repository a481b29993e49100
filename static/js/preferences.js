// The server draws each page with the preferences applied. It keeps an account's itself, and
// reads a guest's from cookies.

const meta = document.querySelector("meta[name=preferences]");
const current = new URLSearchParams(meta?.content);
const unsaved = new URLSearchParams();
let saving = Promise.resolve();

export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
}

export function preference(name) {
  return current.get(name);
}

export function setPreference(name, value) {
  current.set(name, value);
  if (meta?.dataset.saveUrl) {
    unsaved.set(name, value);
    saving = saving.then(save); // one at a time, so that the last click wins
  } else {
    document.cookie = `sevens_${name}=${value}; path=/; max-age=31536000; samesite=lax`;
  }
  document.dispatchEvent(new CustomEvent("preference", { detail: { name, value } }));
}

async function save() {
  const body = new URLSearchParams(unsaved);
  if (!body.toString()) return;
  const headers = { "X-CSRFToken": cookie("csrftoken") };
  try {
    await fetch(meta.dataset.saveUrl, { method: "POST", body, headers, keepalive: true });
  } catch {
    return; // offline: tried again below, or with the next change
  }
  for (const [name, value] of body) if (unsaved.get(name) === value) unsaved.delete(name);
}

addEventListener("online", () => (saving = saving.then(save)));
