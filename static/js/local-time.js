// Shows each moment in this device's own time zone, and offers that zone to a form.
import { all } from "./dom.js";

const parts = { weekday: "long", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const format = new Intl.DateTimeFormat(document.documentElement.lang, parts);
for (const time of all("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));

const { timeZone } = format.resolvedOptions();
function zoneName() {
  const named = new Intl.DateTimeFormat(document.documentElement.lang, { timeZoneName: "longGeneric" });
  return named.formatToParts().find(({ type }) => type === "timeZoneName").value;
}
for (const menu of all("select[data-own-zone]")) {
  if (![...menu.options].some(({ value }) => value === timeZone)) menu.add(new Option(zoneName(), timeZone), 0);
  menu.value = timeZone;
}
