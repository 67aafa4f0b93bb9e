// Starts the service worker, and acts on what it says: a push, a tap on one, or an upgrade.
import { news } from "./stream.js";

const ADDRESS = "/service-worker.js";
// Safari ignores `close()` until a notification is 30 seconds old.
const CLOSE_AGAIN_MS = 31_000;

async function register() {
  const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => ADDRESS });
  const registration = await navigator.serviceWorker.register(policy?.createScriptURL("") ?? ADDRESS);
  if (!registration) return null;
  navigator.serviceWorker.onmessage = hear;
  // An installed app stays open for days, and a change of screen never asks the server for the page.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  const newest = registration.installing ?? registration.waiting;
  while (!registration.active && newest.state !== "redundant") {
    await new Promise((resolve) => newest.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active && registration;
}

const reload = () => location.reload();

function hear({ data: { pushed, open, version } }) {
  if (pushed) news.set({ name: "check" });
  if (open) location.assign(open);
  // Between two screens, where nothing half typed is lost.
  if (version && version !== document.documentElement.dataset.version) addEventListener("hashchange", reload);
}

let started = register().catch(() => null);

/** Resolves to the active worker's registration, or to null where there can be none just now. */
export function worker() {
  return (started = started.then((registration) => registration ?? register().catch(() => null)));
}

/** Takes down the notifications now on show whose address `wanted` accepts. */
export async function closeNotifications(wanted = () => true) {
  const askedAt = Date.now();
  async function close() {
    const shown = await (await started)?.getNotifications?.().catch(() => []);
    const unwanted = (shown ?? []).filter(({ data }) => wanted(data.url) && (data.shownAt ?? 0) <= askedAt);
    for (const each of unwanted) each.close();
    return unwanted.length > 0;
  }
  if (await close()) setTimeout(close, CLOSE_AGAIN_MS);
}
