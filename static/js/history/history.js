// The record in the viewer's time zone, which only the browser knows.
const language = document.documentElement.lang;
// The browser's regional variant, such as en-GB, decides the order of day and month.
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

function formatter(options) {
  try {
    return new Intl.DateTimeFormat(locale, options);
  } catch {
    return new Intl.DateTimeFormat(language, options); // some systems report tags like en-US@posix
  }
}

const day = formatter({ dateStyle: "medium" });
const moment = formatter({ dateStyle: "medium", timeStyle: "short" });

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = ("day" in time.dataset ? day : moment).format(new Date(time.dateTime));
}

const link = document.getElementById("export");
if (link) {
  const url = new URL(link.href);
  url.searchParams.set("tz", day.resolvedOptions().timeZone);
  link.href = url;
}

document.getElementById("filters")?.addEventListener("change", ({ target }) => target.form.submit());

// Back would restore the menus as they were left, which is not what this list shows.
addEventListener("pageshow", () => document.getElementById("filters")?.reset());
