// The service worker: shows pushes, and keeps the offline screen and nothing else.
// The server puts `self.VERSION`, `self.LANGUAGE` and `self.WORDS` before this text.
const CACHE = `offline-${self.VERSION}-${self.LANGUAGE}`;
const FILES = "/static/games/web/";
const OFFLINE = "/offline";
const ICON = `${FILES}icons/any-192.png`;
const KEPT = [OFFLINE, ICON, `${FILES}styles/base.css`, `${FILES}installed/offline.js`];
const PLAYERS_PAGES = /^\/($|docs\/?$|account\/)/;
const GATEWAY_FAULTS = [502, 503, 504];

async function appWindows() {
  const all = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => new URL(url).pathname === "/");
}

async function tellWindows(message) {
  for (const each of await appWindows()) each.postMessage(message);
}

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(KEPT.map((path) => new Request(path, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await self.clients.claim();
  await tellWindows({ version: self.VERSION });
}

async function fetchOrKept(request, path) {
  const answer = await fetch(request).catch(() => Response.error());
  const failed = answer.type === "error" || GATEWAY_FAULTS.includes(answer.status);
  return (failed && (await caches.match(path, { cacheName: CACHE, ignoreVary: true }))) || answer;
}

/** Asks the server each time, and lets the page keep nothing unasked, as these addresses hold no version. */
async function currentFile(request, path) {
  const answer = await fetchOrKept(new Request(request, { cache: "no-cache" }), path);
  if (!answer.ok) return answer;
  const headers = new Headers(answer.headers);
  headers.set("Cache-Control", "no-cache");
  return new Response(answer.body, { headers });
}

function readPush(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

function ownAddress(url) {
  const home = `${location.origin}/`, address = URL.canParse(url, home) ? new URL(url, home).href : home;
  return address.startsWith(home) ? address : home;
}

/** Shows something whatever arrives: iOS withdraws push from an app that does not. */
async function show({ title, body, lang, tag, url, waiting }) {
  tag ||= "news";
  // Safari does not replace a notification by its tag, nor close a new one. The server waits until it can.
  for (const older of await self.registration.getNotifications({ tag }).catch(() => [])) older.close();
  await self.registration.showNotification(title || self.WORDS.title, {
    body: body ?? (title ? "" : self.WORDS.news),
    tag,
    lang: lang || self.LANGUAGE,
    renotify: true,
    icon: ICON,
    badge: `${FILES}icons/badge-96.png`,
    data: { url: ownAddress(url || "/"), shownAt: Date.now() },
  });
  await tellWindows({ pushed: true });
  if (Number.isInteger(waiting)) await navigator.setAppBadge?.(waiting).catch(() => {});
}

/** Prefers a window that is there already, then the one last used. */
async function openApp(url) {
  const windows = await appWindows(), chosen = windows.find((each) => each.url.split("?")[0] === url) ?? windows[0];
  if (!chosen) return self.clients.openWindow(url);
  chosen.postMessage({ open: url });
  return chosen.focus().catch(() => self.clients.openWindow(url));
}

async function ask(path, headers, body) {
  const answer = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", "Accept-Language": self.LANGUAGE, ...headers },
    body: body && JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${path} answered ${answer.status}.`);
  return answer.json();
}

/** The sign-in comes from the cookie, so the worker keeps no token. If this fails, the app's next start mends it. */
async function resubscribe(replacement) {
  const { session } = await ask("/account/session", { "X-Requested-With": "worker" }, {});
  if (!session) return replacement?.unsubscribe();
  const subscription = replacement ?? (await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: (await ask("/api/v1/push-key")).public_key,
  }));
  return ask("/api/v1/me/push-subscriptions", { Authorization: `Bearer ${session.token}` }, subscription);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("push", (event) => event.waitUntil(show(readPush(event.data))));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe(event.newSubscription)));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openApp(event.notification.data.url));
});
self.addEventListener("fetch", (event) => {
  const { request } = event, { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (PLAYERS_PAGES.test(pathname)) event.respondWith(fetchOrKept(request, OFFLINE));
  } else if (pathname.startsWith(FILES)) event.respondWith(currentFile(request, pathname));
});
