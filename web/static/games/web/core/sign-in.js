// Keeps the app's token and the cookie of the account pages one sign-in: in together, out together.
import { session, setSession } from "./session.js";
import { signal } from "./signal.js";
import { recall, remember } from "./storage.js";

// The server sets it to the token's id, and honours its other cookie only while this one is there.
const MARK = "liarsdice_sign_in";
const PATIENCE_MS = 5000;
const WATCH_MS = 1000;
const RETRY_MS = 5000;

const mark = () => document.cookie.split("; ").find((each) => each.startsWith(`${MARK}=`))?.slice(MARK.length + 1);
const readParting = () => (recall("leaving") ? "unfinished" : recall("revoked") ? "revoked" : null);
const stored = () => ({ token: recall("session")?.token, leaving: recall("leaving") ?? undefined });

/** Why the player is out, if that needs saying: "unfinished" or "revoked". */
export const parting = signal(readParting());
let seenMark = mark(), retryAt = Infinity, queue = Promise.resolve();

function store(facts) {
  for (const [name, value] of Object.entries(facts)) remember(name, value);
  parting.set(readParting());
}

async function exchange() {
  const body = JSON.stringify(stored()), before = recall("session");
  // Signing out takes the mark away, so a token that died with its mark in place was revoked.
  const unasked = Boolean(before) && (!before.id || before.id === mark());
  const response = await fetch("/account/session", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Requested-With": "app" },
    body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const after = (await response.json()).session;
  // The player signed in or out meanwhile, here or in another tab, so this answer is out of date.
  if (JSON.stringify(stored()) !== body) return exchange();
  seenMark = mark();
  store({ leaving: null, revoked: !after && (unasked || recall("revoked")) });
  if (JSON.stringify(after) !== JSON.stringify(session.get())) setSession(after);
}

/** Resolves to whether the server was reached. If not, it is tried again until it is. */
export function reconcile() {
  retryAt = Infinity;
  queue = queue.then(exchange).then(() => true, () => {
    retryAt = Date.now() + RETRY_MS;
    return false;
  });
  return queue;
}

/** Resolves once it is known who is signed in. A cookie may have outlived this browser's storage. */
export async function restore() {
  const known = session.get()?.id && session.get().id === mark(), reconciled = reconcile();
  const stranger = !session.get() && !mark() && document.documentElement.dataset.cookie === "off";
  if (!known && !stranger) await reconciled;
}

export async function signIn({ token, player }) {
  store({ session: { token, player }, revoked: null });
  if (!(await reconcile())) session.set(recall("session"));
}

/** Takes effect in this browser at once, even offline. The server hears as soon as it can. */
export async function signOut() {
  const leaving = session.get();
  const byCookie = leaving?.id && leaving.id === mark();
  document.cookie = `${MARK}=; path=/; max-age=0`;
  seenMark = undefined;
  remember("leaving", (byCookie ? leaving.id : leaving?.token) ?? recall("leaving"));
  remember("revoked", null);
  setSession(null);
  await reconcile();
  parting.set(readParting());
}

/** The API has refused the token. The cookie may hold the one that replaced it. */
export async function tokenRefused(token) {
  if ((await reconcile()) || token !== session.get()?.token) return;
  store({ revoked: true });
  setSession(null);
}

export const dismissParting = () => store({ revoked: null });

addEventListener("online", () => retryAt < Infinity && reconcile());
addEventListener("storage", ({ key }) => {
  // Only the tab that is signing out knows yet whether the server heard.
  if (!key?.endsWith("leaving") || !recall("leaving")) parting.set(recall("revoked") ? "revoked" : null);
});
setInterval(() => {
  const changed = mark() !== seenMark;
  seenMark = mark();
  if (changed || (navigator.onLine && Date.now() >= retryAt)) reconcile().then(() => parting.set(readParting()));
}, WATCH_MS);
