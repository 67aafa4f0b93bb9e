// Says so when a sign-out has yet to reach the server, or was not the player's own doing.
import { dismissParting, parting } from "../core/sign-in.js";
import { useSignal } from "../core/signal.js";
import { html } from "../core/ui.js";

export function Parting() {
  const why = useSignal(parting);
  if (!why) return null;
  return html`<div class="card row parting" role="alert">${why === "unfinished"
    ? html`<p class="grow">You are signed out in this browser, but the server cannot be reached.
        ${" "}Signing out will finish when the connection is back, or on the next visit. Until then, a search for a quick match goes on.</p>`
    : html`<p class="grow">You were signed out, because your password was changed or this sign-in was revoked.</p>
        <button type="button" onClick=${dismissParting}>Dismiss</button>`}
  </div>`;
}
