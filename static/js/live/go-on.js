// A link with data-go-on follows itself after that many seconds, so that nobody has to press it.
let going;

export function goOn() {
  const link = document.querySelector("a[data-go-on]");
  if (link) going ??= setTimeout(() => location.replace(link.href), link.dataset.goOn * 1000);
}

document.addEventListener("table:updated", goOn);
goOn();
