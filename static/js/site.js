// What every page does: the header's controls, dialogs and plain forms.
import { cookie, preference, setPreference } from "./preferences.js";
import { sound } from "./sound.js";

const menu = document.querySelector(".menu");

document.getElementById("sound")?.addEventListener("click", ({ currentTarget: button }) => {
  const value = preference("sound") === "on" ? "off" : "on";
  setPreference("sound", value);
  button.textContent = button.dataset[value];
  sound("card");
});

document.getElementById("four-colours")?.addEventListener("change", ({ target: box }) => {
  setPreference("four_colours", box.checked ? "on" : "off");
  document.documentElement.toggleAttribute("data-four-colours", box.checked);
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener || !menu.contains(target)) menu.open = false;
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

function showPreset(fields) {
  const chosen = fields.querySelector("[name=preset]").value;
  for (const part of fields.querySelectorAll("[data-for-preset]")) {
    part.hidden = part.dataset.forPreset !== chosen;
  }
  for (const field of fields.closest("form").querySelectorAll("[data-not-for]")) {
    const box = field.querySelector("input");
    if ((box.disabled = field.dataset.notFor.split(" ").includes(chosen))) box.checked = false;
  }
}

document.addEventListener("change", ({ target }) => {
  const fields = target.closest("[data-rules-fields]");
  if (fields) showPreset(fields);
});

// The token changes on log-in, which may have happened in another tab since this page loaded.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = cookie("csrftoken");
});
document.addEventListener(
  "submit",
  ({ target }) => {
    const token = target.elements.csrfmiddlewaretoken;
    if (token) token.value = cookie("csrftoken") ?? token.value;
  },
  true,
);

// WebKit keeps a page for Back whatever its headers say, and the visitor may have changed since.
addEventListener("pagehide", ({ persisted }) => (document.documentElement.hidden = persisted));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Back and Forward restore a form's values without a change event.
addEventListener("pageshow", () => document.querySelectorAll("[data-rules-fields]").forEach(showPreset));

// Logging out clears the other tabs too: the next person must not find a hand or a record there.
const tabs = new BroadcastChannel("visitor");
if (document.querySelector(".log-out")) tabs.onmessage = () => location.reload();
else if (document.querySelector(".visitor")) tabs.postMessage("logged out");
