// A review starts by itself only once someone is looking at the result.
document.addEventListener("htmx:confirm", (event) => {
  if (!document.hidden || !event.target.matches(".coached")) return;
  event.preventDefault();
  document.addEventListener("visibilitychange", () => event.detail.issueRequest(), { once: true });
});
