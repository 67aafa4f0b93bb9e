// Public tables to join or to watch.
import { useEvery, usePages } from "../core/loading.js";
import { html } from "../core/ui.js";
import { List, gameRow } from "../parts/lists.js";

function Tables({ status, title, empty }) {
  const games = usePages("/games", { status, limit: 20 });
  useEvery(5000, () => !document.hidden && games.reload());
  return html`<section class="card"><h2>${title}</h2><${List} source=${games} row=${gameRow} empty=${empty} /></section>`;
}

export function Lobby() {
  return html`<div class="narrow wide">
    <div class="row spread"><h1>Lobby</h1><a class="button primary" href="#/new">Make a table</a></div>
    <${Tables} status="waiting" title="Open tables" empty="No public table has a free seat." />
    <${Tables} status="active" title="Watch a game" empty="No public game is being played." />
  </div>`;
}
