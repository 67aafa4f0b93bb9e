// Invites a guest to set a password, once they have a game to lose.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { registration } from "../core/server.js";
import { session } from "../core/session.js";
import { useSignal } from "../core/signal.js";
import { html } from "../core/ui.js";

/** Draws nothing for anyone else. `here` leaves out the link, where the form itself follows. */
export function KeepAccount({ here = false }) {
  const guest = useSignal(session)?.player.kind === "guest" && registration === "open";
  const hasGame = useLoad(
    async (known) => guest && (known || (await api.get("/me/games", { limit: 1 })).results.length > 0),
    [guest],
    (name) => name === "game",
  ).data;
  return hasGame && html`<aside class="card row keep" aria-label=${t("Keep your games")}>
    <p class="grow"><strong>${t("Keep your games.")}</strong> ${t("As a guest you lose them if this browser's data is cleared.")}
      ${here && ` ${t("Set a password below, and they are yours on any device.")}`}</p>
    ${!here && html`<a class="button primary" href="#/settings">${t("Set a password")}</a>`}
  </aside>`;
}
