// Stands in for every screen while the account is suspended, and watches for that to end.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { session } from "../core/session.js";
import { signOut } from "../core/sign-in.js";
import { html } from "../core/ui.js";
import { whomToAsk } from "./contact.js";

const RECHECK_MS = 10_000;

export function Suspension() {
  // The first answer that is not a refusal takes this screen away.
  useEvery(RECHECK_MS, () => api.get("/me").catch(() => null));
  const guest = session.get()?.player.kind === "guest";
  return html`<div class="narrow">
    <div role="alert">
      <h1>${t("Your account is suspended")}</h1>
      <p>${t("An operator of this server has suspended it, so you cannot play or talk. Your games go on, and you miss your turns in them.")}
        ${" "}${t("If you think this is a mistake, ask {operator}.", { operator: whomToAsk() })}</p>
    </div>
    <p>${t("This page carries on by itself if you are reinstated.")}</p>
    ${guest && html`<p>${t("You are a guest, so signing out loses this account for good.")}</p>`}
    <p><button type="button" onClick=${signOut}>${t("Sign out")}</button></p>
  </div>`;
}
