// Tells a player that their seat was cleared, even if another screen was open when the news came.
import { t } from "../core/language.js";
import { session } from "../core/session.js";
import { signal, useSignal } from "../core/signal.js";
import { recall, remember } from "../core/storage.js";
import { news } from "../core/stream.js";
import { html } from "../core/ui.js";

const KEPT = 50;
const changes = signal(0);
// The news names only the table, which may be closed to the player by then.
const hosts = new Map();

// Those that were read are kept too, since the stream repeats them whenever it connects.
const shelf = () => `removals.${session.get()?.player.id}`;
const removals = () => recall(shelf()) ?? [];
const known = (gameId) => removals().some(({ id }) => id === gameId);

function replace(gameId, ...entries) {
  remember(shelf(), [...removals().filter(({ id }) => id !== gameId), ...entries].slice(-KEPT));
  changes.set(changes.get() + 1);
}

news.watch(({ name, data }) => {
  if (name === "removed" && !known(data.game_id)) replace(data.game_id, { id: data.game_id, host: hosts.get(data.game_id) });
  if (name !== "game") return;
  if (data.status === "waiting") hosts.set(data.id, (data.manager ?? data.seats[data.host]?.player)?.username);
  if (known(data.id) && data.seats.some(({ player }) => player.id === session.get()?.player.id)) replace(data.id);
});

export function Removals() {
  useSignal(changes);
  return html`<div class="stack" aria-live="polite">
    ${removals().filter(({ read }) => !read).map(({ id, host }) => html`<div class="card row searching" key=${id}>
      <p class="grow">${host
        ? t("You were removed from {host}'s table before it started.", { host: html`<bdi>${host}</bdi>` })
        : t("You were removed from a table before it started.")}</p>
      <button onClick=${() => replace(id, { id, read: true })}>${t("Got it")}</button>
    </div>`)}
  </div>`;
}
