// Every name is in a <bdi>, on a page, in a translated sentence or from a socket. This keeps a
// browser's translator off them all, or Rose would become a flower.
function mark() {
  for (const name of document.querySelectorAll("bdi:not([translate])")) name.translate = false;
}

new MutationObserver(mark).observe(document.body, { subtree: true, childList: true });
mark();
