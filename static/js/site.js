// What every page does: the header's controls, dialogs and plain forms.
import { cookie, isOn, setPreference } from "./preferences.js";
import "./names.js";
import "./rules-form.js";
import "./sharing.js";
import { sound } from "./sound.js";

const menu = document.querySelector(".menu");

const soundButton = document.getElementById("sound");
soundButton?.addEventListener("click", () => setPreference("sound", isOn("sound") ? "off" : "on"));

document.addEventListener("change", ({ target }) => {
  if (target.dataset.preference) setPreference(target.dataset.preference, target.checked ? "on" : "off");
});
document.addEventListener("preference", ({ detail: { name, value } }) => {
  if (name !== "sound") return;
  soundButton.textContent = soundButton.dataset[value];
  menu.querySelector("[data-preference=sound]").checked = value === "on";
  sound("card");
});
// Desktop browsers have the function too, but no motor.
if (!navigator.vibrate || !matchMedia("(pointer: coarse)").matches) menu.querySelector("[data-preference=vibrate]")?.parentElement.remove();

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener || !menu.contains(target)) menu.open = false;
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  const fold = target.closest("[data-folds]");
  fold?.setAttribute("aria-expanded", fold.getAttribute("aria-expanded") !== "true");
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.firstElementChild.focus();
});

// A hidden tab leaves its polls until it is looked at again.
document.addEventListener("htmx:confirm", (event) => {
  if (document.hidden && event.target.matches("[hx-trigger^=every]")) event.preventDefault();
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

// Logging out clears the other tabs too: the next person must not find a hand or a record there.
const tabs = new BroadcastChannel("visitor");
if (document.querySelector(".log-out")) tabs.onmessage = () => location.reload();
else if (document.querySelector(".visitor")) tabs.postMessage("logged out");

// For the offline page. Browsers allow it only over HTTPS, or on this computer.
addEventListener("load", () => {
  const { worker } = document.querySelector("[rel=manifest]").dataset;
  navigator.serviceWorker?.register(worker).catch(() => {}); // some private windows refuse
});
