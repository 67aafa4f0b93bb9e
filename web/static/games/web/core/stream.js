// Event streams that reconnect by themselves. An event only says that it is time to fetch.
import { ROOT, api, withQuery } from "./api.js";
import { readToShow } from "./given-names.js";
import { relay } from "./relay.js";
import { session } from "./session.js";
import { signal } from "./signal.js";

const CHECK_MS = 15_000;
const MY_EVENTS = [
  "game", "invitation", "invitation_closed", "invitations", "match", "message", "rematch", "removed", "talk_changed",
  "maintenance", "tournament_changed",
];

export const connected = signal(true);
/** The latest of the player's own events, as {name, data}. "check" means that any may be missed. */
export const news = signal(null);

/** Calls `hear(name, data)` until the function that it returns is called. */
export function follow(path, query, names, hear) {
  let source, timer, failures = 0, generation = 0;
  const windows = relay(`${session.get()?.player.id} ${path} ${names}`, {
    giveWay() {
      close();
      hear("check");
    },
    hear,
    takeOver: open,
  });

  function close() {
    generation++;
    clearTimeout(timer);
    source?.close();
    windows.leave();
  }

  // EventSource gives up for good on a 503 or an old ticket, so its own retries are not used.
  function fail() {
    close();
    if (failures || !navigator.onLine) connected.set(false);
    // For the first minute, look often: a restarted server's clocks run again at once.
    timer = setTimeout(open, Math.min(failures < 30 ? 2000 : 8000, 400 * 2 ** failures++) * (0.75 + Math.random() / 2));
  }

  async function open() {
    close();
    // A browser allows six connections to a host, so tabs out of sight give theirs up.
    if (document.hidden) return;
    const mine = generation;
    try {
      const ticket = session.get() && (await api.post("/me/stream-tickets")).ticket;
      if (mine !== generation) return;
      source = new EventSource(ROOT + withQuery(path, { ...query(), ticket }));
    } catch (error) {
      if (mine !== generation) return;
      if (error.code !== "suspended") return fail();
      // The link is sound, and a screen that fetches again is told why it is refused.
      connected.set(true);
      timer = setTimeout(open, CHECK_MS);
      hear("check");
      return;
    }
    source.onerror = fail;
    source.onopen = () => {
      failures = 0;
      windows.hold();
      connected.set(true);
      hear("check");
    };
    for (const name of names) {
      source.addEventListener(name, (message) => {
        const data = readToShow(message.data);
        windows.pass(name, data);
        hear(name, data);
      });
    }
  }

  // Scripts cannot see keep-alive comments, so a dead link looks just like a quiet one.
  const checking = setInterval(() => hear("check"), CHECK_MS);
  const listening = new AbortController();
  addEventListener("online", open, { signal: listening.signal });
  addEventListener("offline", fail, { signal: listening.signal });
  document.addEventListener("visibilitychange", open, { signal: listening.signal });
  open();
  return () => {
    close();
    windows.end();
    clearInterval(checking);
    listening.abort();
    connected.set(true);
  };
}

export function followMyNews() {
  return follow("/me/stream", () => ({}), MY_EVENTS, (name, data) => news.set({ name, data }));
}
