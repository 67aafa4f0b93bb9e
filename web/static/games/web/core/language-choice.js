// The language that the player chose. A cookie tells the server which page to send, and the account keeps it for other devices.
import { api } from "./api.js";
import { language } from "./language.js";
import { session } from "./session.js";
import { recall, remember } from "./storage.js";

const COOKIE = "language";
const YEAR_SECONDS = 365 * 86400;

/** Pairs of a code and the language's own name. */
export const languages = JSON.parse(document.documentElement.dataset.languages);

const onOffer = (code) => (languages.some(([each]) => each === code) ? code : null);

/** A code, or null while the browser's own language is followed. */
export const chosenLanguage = () => onOffer(document.cookie.split("; ").find((each) => each.startsWith(`${COOKIE}=`))?.slice(COOKIE.length + 1));

function show(code) {
  const before = chosenLanguage();
  document.cookie = `${COOKIE}=${code ?? ""}; path=/; samesite=lax; max-age=${code ? YEAR_SECONDS : 0}`;
  // Only a change to the cookie reloads, so there is no loop where cookies are barred.
  if (chosenLanguage() !== before && code !== language) location.reload();
}

export async function chooseLanguage(code) {
  if (session.get()) await api.patch("/me", { language: code });
  remember("accountsLanguage", session.get() && code);
  show(code);
}

/** Takes the account's choice. An account that has none is given one that was made here before signing in. */
export async function followAccountsLanguage() {
  const before = chosenLanguage(), token = session.get()?.token;
  const me = await api.get("/me").catch(() => null);
  if (!me || before !== chosenLanguage() || token !== session.get()?.token) return;
  // A cookie that came from an account is no new choice: that one was undone elsewhere, or was another player's.
  if (!me.language && before && before !== recall("accountsLanguage")) return chooseLanguage(before).catch(() => {});
  remember("accountsLanguage", me.language);
  show(onOffer(me.language));
}
