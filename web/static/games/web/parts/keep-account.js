// Invites a guest to set a password, once they have a game to lose.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { session } from "../core/session.js";
import { useSignal } from "../core/signal.js";
import { html } from "../core/ui.js";

/** Draws nothing for anyone else. `here` leaves out the link, where the form itself follows. */
export function KeepAccount({ here = false }) {
  const guest = useSignal(session)?.player.kind === "guest";
  const hasGame = useLoad(
    async (known) => guest && (known || (await api.get("/me/games", { limit: 1 })).results.length > 0),
    [guest],
    (name) => name === "game",
  ).data;
  return hasGame && html`<aside class="card row keep" aria-label="Keep your games">
    <p class="grow"><strong>Keep your games.</strong> As a guest you lose them if this browser's data is cleared.
      ${here && " Set a password below, and they are yours on any device."}</p>
    ${!here && html`<a class="button primary" href="#/settings">Set a password</a>`}
  </aside>`;
}
