// This browser's push subscription, kept in step with the server and with whoever is signed in.
import { api } from "./api.js";
import { installed, onIos } from "./installing.js";
import { t } from "./language.js";
import { sendsMail } from "./server.js";
import { session } from "./session.js";
import { signal } from "./signal.js";
import { recall, remember } from "./storage.js";
import { closeNotifications, worker } from "./worker.js";

const PATH = "/me/push-subscriptions";
const SUBSCRIBE_MS = 20_000;
const NO_SERVICE = t("This browser could not reach its push service. A private window, or a privacy setting, may be keeping it off.");

const playerId = () => session.get()?.player.id;
/** What the player turned on here, as {player, id, endpoint, problem}, if they did. */
const mine = () => (playerId() && recall("push")?.player === playerId() ? recall("push") : null);

function readState() {
  if (!isSecureContext) return "insecure";
  if (onIos() && !installed()) return "uninstalled";
  if (!navigator.serviceWorker || !window.PushManager || !window.Notification) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  if (Notification.permission !== "granted" || !mine()) return "off";
  return mine().problem ? "failing" : "on";
}

/** Why the server's pushes do not reach this browser, while the state is "failing". */
export const pushProblem = () => mine()?.problem;

/** "on", "off", "failing", or what is in the way: "insecure", "uninstalled", "unsupported" or "denied". */
export const pushState = signal(readState());
const refresh = () => pushState.set(readState());

export const declined = () => (recall("push-declined") ?? []).includes(playerId());

export function decline() {
  if (!declined()) remember("push-declined", [...(recall("push-declined") ?? []).slice(-9), playerId()]);
  refresh();
}

/** All tabs share the one subscription, so they take turns with it. */
const inTurn = (work) => navigator.locks.request("liarsdice.push", work).finally(refresh);

function madeWith(subscription, key) {
  const bytes = new Uint8Array(subscription.options.applicationServerKey);
  return String.fromCharCode(...bytes) === atob(key.replaceAll("-", "+").replaceAll("_", "/"));
}

/** A browser that cannot reach its push service may never answer. */
function subscribe(manager, applicationServerKey) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(NO_SERVICE));
    setTimeout(fail, SUBSCRIBE_MS);
    manager.subscribe({ userVisibleOnly: true, applicationServerKey }).then(resolve, fail);
  });
}

async function enrol() {
  const player = playerId(), known = mine(), manager = (await worker())?.pushManager;
  if (!manager) throw new Error(t("The app's service worker could not start. Check your connection, and that this site may store data."));
  const [{ public_key: key }, listed] = await Promise.all([api.get("/push-key"), api.all(PATH)]);
  const held = await manager.getSubscription(), live = listed.find(({ id }) => id === known?.id);
  const unchanged = held && held.endpoint === known?.endpoint;
  // One that the server has dropped may be dead at the push service, so it is not offered again.
  const usable = held && known && madeWith(held, key) && (live || !unchanged);
  if (usable && unchanged && live.current) return remember("push", { ...known, problem: live.problem });
  if (!usable) await held?.unsubscribe();
  const subscription = usable ? held : await subscribe(manager, key);
  if (player !== playerId()) return;
  const { id, problem } = await api.post(PATH, subscription.toJSON());
  remember("push", { player, id, endpoint: subscription.endpoint, problem });
  if (live && id !== known.id) await api.delete(`${PATH}/${known.id}`);
}

/** Needs no server, so that it works for one who signs out offline. */
async function unsubscribe() {
  remember("push", null);
  await closeNotifications();
  const manager = (await navigator.serviceWorker.getRegistration())?.pushManager;
  await (await manager?.getSubscription())?.unsubscribe();
}

/** Must be called from a tap, with nothing awaited first, or Safari refuses. */
export async function turnOn() {
  const answer = await Notification.requestPermission();
  refresh();
  if (answer === "granted") await inTurn(enrol);
}

/** A server that does not hear of it learns from the push service, at its next push. */
export function turnOff() {
  decline();
  return inTurn(async () => {
    const known = mine();
    await unsubscribe();
    if (known) await api.delete(`${PATH}/${known.id}`).catch(() => {});
  });
}

/** Whether a notice can reach the player at all: by push on any device, or by mail. */
export const getsNotices = async () =>
  (await api.all(PATH)).some(({ problem }) => !problem) || (sendsMail && (await api.get("/me")).email_confirmed);

async function keepInStep() {
  refresh();
  if (!navigator.serviceWorker) return;
  // A sign-out does not queue behind requests that may be waiting for a connection.
  if (recall("push") && !mine()) await unsubscribe().catch(() => {});
  // A failure is left for the next time that the app is shown.
  await inTurn(async () => {
    if (["on", "failing"].includes(readState())) await enrol();
    else if (!mine()) await unsubscribe();
  }).catch(() => {});
}

session.watch(keepInStep);
addEventListener("online", keepInStep);
addEventListener("storage", refresh);
document.addEventListener("visibilitychange", () => document.hidden || keepInStep());
navigator.permissions?.query({ name: "notifications" }).then((status) => status.addEventListener("change", keepInStep), () => {});
keepInStep();
