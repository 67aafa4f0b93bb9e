// Keeps an account page in step with the browser app and other tabs, and sends each form once.
const SESSION = "liarsdice.session";
const LEAVING = "liarsdice.leaving";
const THEME = "liarsdice.theme";
const RESEND_MS = 5000;

const { signIn, signedOut, onward } = document.body.dataset;
const mark = () => document.cookie.match(/(?:^|; )liarsdice_sign_in=([^;]+)/)?.[1];
let sentAt = -Infinity;
const sending = () => performance.now() - sentAt < RESEND_MS;

/** Stores who is signed in. Of a player who has left, this browser keeps nothing, as in the app. */
function setSession(session) {
  const before = JSON.parse(localStorage.getItem(SESSION));
  localStorage.setItem(SESSION, JSON.stringify(session));
  if (session && session.player.id === before?.player.id) return;
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("liarsdice.") && ![SESSION, LEAVING, THEME].includes(key)) localStorage.removeItem(key);
  }
  navigator.clearAppBadge?.().catch(() => {});
  endPush().catch(() => {});
}

async function endPush() {
  const worker = await navigator.serviceWorker.getRegistration();
  for (const shown of await worker.getNotifications()) shown.close();
  await (await worker.pushManager.getSubscription())?.unsubscribe();
}

addEventListener("submit", (event) => {
  if (sending()) return event.preventDefault();
  sentAt = performance.now();
  // Now, since the page that follows may be one that has no script of ours.
  if (/^\/account\/sign-out\/?$/.test(new URL(event.target.action).pathname)) setSession(null);
});
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});

/** Finishes a sign-out that began in the app or elsewhere, or hands over a token that the cookie never had. */
async function reconcile() {
  const session = JSON.parse(localStorage.getItem(SESSION));
  const leaving = JSON.parse(localStorage.getItem(LEAVING)) ?? undefined;
  const inStep = session?.id && session.id === mark() && signedOut === undefined;
  if (!leaving && (!session || inStep)) return;
  const response = await fetch("/account/session", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Requested-With": "page" },
    body: JSON.stringify({ token: session?.token, leaving }),
  });
  if (!response.ok) return;
  setSession((await response.json()).session);
  localStorage.removeItem(LEAVING);
}

if (signIn !== undefined) {
  const follow = () => {
    if (sending() || (mark() ?? "") === signIn) return;
    sentAt = performance.now();
    location.replace(mark() && onward ? onward : location.pathname + location.search);
  };
  // Offline, or with storage barred, the page still works as it was served.
  reconcile().then(follow, () => {});
  setInterval(follow, 1000);
} else if (signedOut !== undefined) {
  reconcile().catch(() => {});
}
