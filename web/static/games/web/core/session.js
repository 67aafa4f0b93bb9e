// Who is signed in: null, or their token and player card. All tabs share it.
import { signal } from "./signal.js";
import { followSession, recall, remember } from "./storage.js";

export const guestsAllowed = document.documentElement.dataset.guests === "on";
export const session = signal(recall("session"));
/** The token whose latest answer was that its account is suspended, if there is one. */
export const suspendedToken = signal(null);

export function setSession(next) {
  remember("session", next);
  session.set(next);
}

function catchUp() {
  followSession();
  const stored = recall("session");
  if (JSON.stringify(stored) !== JSON.stringify(session.get())) session.set(stored);
}

addEventListener("storage", catchUp);
// A page that the Back button brings out of the browser's memory has heard no storage events.
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
