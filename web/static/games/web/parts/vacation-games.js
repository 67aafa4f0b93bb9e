// The player's running games whose clocks a vacation does not pause.
import { api } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { vacationApplies } from "../core/words.js";
import { Pending, gameRow } from "./lists.js";

const stillIn = ({ seats }) => seats.some(({ player, place }) => player.id === session.get()?.player.id && !place);

export function UnpausedGames() {
  const source = useLoad(() => api.all("/me/games", { status: "active" }), [], (name) => name === "game");
  if (!source.data) return html`<${Pending} source=${source} />`;
  const running = source.data.filter(stillIn), unpaused = running.filter((game) => !vacationApplies(game));
  if (!unpaused.length) return running.length > 0 && html`<p>${t("A vacation pauses all the games that you are playing now.")}</p>`;
  return html`<p><strong>${tn("A vacation does not pause {count} game that you are playing now:", "A vacation does not pause {count} games that you are playing now:", { count: unpaused.length })}</strong></p>
    <ul class="rows" aria-label=${t("Games that a vacation does not pause")}>${unpaused.map(gameRow)}</ul>`;
}
