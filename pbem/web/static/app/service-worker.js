// Shows pushes, and a kind page when the site cannot be reached.
//
// It keeps only the files below, and fetches them without cookies. No other page is ever stored,
// since pages are private and their addresses hold tokens.

const CACHE = "offline";
const OFFLINE = "/app/offline";
const ICON = "/static/app/icon-192.png";
const KEPT = [OFFLINE, "/static/site.css", ICON];
// What a proxy answers for a site that is down. The site's own errors have pages of their own.
const GATEWAY_ERRORS = [502, 504];

async function keep() {
  const cache = await caches.open(CACHE);
  await cache.addAll(KEPT.map((path) => new Request(path, { credentials: "omit", cache: "reload" })));
  await self.skipWaiting();
}

async function fetchOr(request, kept) {
  const response = await fetch(request).catch(() => Response.error());
  const reached = response.type !== "error" && !GATEWAY_ERRORS.includes(response.status);
  return reached ? response : ((await caches.match(kept, { ignoreVary: true })) ?? response);
}

async function show({ title, body, tag, lang, waiting, ...data }) {
  const pictures = { icon: ICON, badge: "/static/app/status-bar.png" };
  // eslint-disable-next-line no-restricted-properties -- an old browser gets no push
  await self.registration.showNotification(title, { body, tag, lang, data, renotify: true, ...pictures });
  await navigator.setAppBadge?.(waiting);
}

async function open(path) {
  const [page] = await self.clients.matchAll({ type: "window" });
  if (!page) return self.clients.openWindow(path);
  return Promise.allSettled([page.focus(), page.navigate(path)]);
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.path));
});

// A form is left to the browser, which can send it again.
addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, OFFLINE));
  else if (KEPT.includes(pathname)) event.respondWith(fetchOr(request, pathname));
});
