// The daily deal's page: the player's time zone and the countdown.
import { $ } from "../dom.js";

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
