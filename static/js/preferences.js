// The server draws each page with the switches that are on listed in <html data-on>.

const root = document.documentElement;
const unsaved = new URLSearchParams();
let saving = Promise.resolve();

export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
}

export const isOn = (name) => root.matches(`[data-on~="${name}"]`);

export function setPreference(name, value) {
  const others = root.dataset.on.split(" ").filter((other) => other !== name);
  root.dataset.on = [...others, ...(value === "on" ? [name] : [])].join(" ");
  // This serves a guest at once. The server then sets it again, or Safari would drop it in a week.
  if (!("account" in root.dataset)) document.cookie = `sevens_${name}=${value}; path=/; max-age=31536000; samesite=lax`;
  unsaved.set(name, value);
  saving = saving.then(save); // one at a time, so that the last click wins
  document.dispatchEvent(new CustomEvent("preference", { detail: { name, value } }));
}

async function save() {
  const body = new URLSearchParams(unsaved);
  if (!body.toString()) return;
  const headers = { "X-CSRFToken": cookie("csrftoken") };
  try {
    await fetch(root.dataset.preferencesUrl, { method: "POST", body, headers, keepalive: true });
  } catch {
    return; // offline: tried again below, or with the next change
  }
  for (const [name, value] of body) if (unsaved.get(name) === value) unsaved.delete(name);
}

addEventListener("online", () => (saving = saving.then(save)));
