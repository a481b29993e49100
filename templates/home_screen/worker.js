// Shows the offline page when a page cannot be reached. It keeps that page, and nothing else.
const CACHE = "{% get_static_prefix %}{{ language }}";
const PAGE = "{% url 'offline' %}?language={{ language }}";
const PARTS = ["{% static 'css/offline.css' %}", "{% static 'img/icon-192.png' %}", "{% static 'js/retry.js' %}"];
const FROM_A_PROXY = [502, 504]; // while the server restarts

addEventListener("install", (event) => {
  const requests = [PAGE, ...PARTS].map((url) => new Request(url, { credentials: "omit" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
  skipWaiting();
});

addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.map((name) => name !== CACHE && caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const orKept = async (key) => {
    const reply = await fetch(request).catch(() => null);
    if (reply && !FROM_A_PROXY.includes(reply.status)) return reply;
    return (await caches.match(key, { ignoreVary: true })) ?? reply;
  };
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(orKept(PAGE));
  else if (PARTS.includes(new URL(request.url).pathname)) event.respondWith(orKept(request));
});
