// Says so when an account has been closed, or a sign-out has yet to reach the server, or was not the player's own doing.
import { t } from "../core/language.js";
import { session } from "../core/session.js";
import { dismissParting, parting } from "../core/sign-in.js";
import { signal, useSignal } from "../core/signal.js";
import { html } from "../core/ui.js";

export const accountClosed = signal(false);
session.watch((next) => next && accountClosed.set(false));

function dismissClosing() {
  dismissParting();
  accountClosed.set(false);
}

export function Parting() {
  const why = useSignal(parting), closed = useSignal(accountClosed);
  if (closed) {
    return html`<div class="card row parting" role="status">
      <p class="grow">${t("Your account is closed. Your name, messages and rating are erased. Thank you for playing.")}</p>
      <button type="button" onClick=${dismissClosing}>${t("Dismiss")}</button>
    </div>`;
  }
  if (!why) return null;
  return html`<div class="card row parting" role="alert">${why === "unfinished"
    ? html`<p class="grow">${t("You are signed out in this browser, but the server cannot be reached. Signing out will finish when the connection is back, or on the next visit. Until then, a search for a quick match goes on.")}</p>`
    : html`<p class="grow">${t("You were signed out, because your password was changed or this sign-in was revoked.")}</p>
        <button type="button" onClick=${dismissParting}>${t("Dismiss")}</button>`}
  </div>`;
}
