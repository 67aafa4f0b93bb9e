// A tournament's own page.
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Entry } from "../parts/entry.js";
import { Pending, PlayerLink } from "../parts/lists.js";
import { RulesName, TableRules } from "../parts/rules.js";
import { Entering } from "./entering.js";
import { codeIn, useTournament } from "./feed.js";
import { Organiser } from "./organiser.js";
import { Progress } from "./progress.js";
import { Sharing } from "./sharing.js";
import { Standings } from "./standings.js";
import { Tables } from "./tables.js";
import { formatRules, formatWords } from "./words.js";

/** For a tournament that has not loaded, or is closed to the reader. */
export function Unseen({ event }) {
  if (!event.lost) return html`<${Pending} source=${event} />`;
  const { removed, message } = event.error;
  return html`<div class="narrow">
    <h1>${removed ? "You were removed" : "No tournament here"}</h1>
    <p role="alert">${removed ? message : `It is private or does not exist. ${session.get() ? "Ask" : "Sign in, or ask"} for its join link.`}</p>
    ${!session.get() && html`<${Entry} />`}
    <p><a href="#/tournaments">See other tournaments</a></p>
  </div>`;
}

function Rules({ view }) {
  return html`<details class="card" open=${view.status === "open"}><summary>Rules</summary>
    <ul class="rules">${formatRules(view).map((rule) => html`<li>${rule}</li>`)}
      ${view.rated && html`<li>A table is not rated if a guest, a bot or an app's player sits at it, or if people and programs share it.</li>`}</ul>
    <p><strong>At each table</strong></p>
    <${TableRules} game=${{ ...view, allow_vacation: false }} />
  </details>`;
}

export function TournamentPage({ parts: [id], query }) {
  const event = useTournament(id, codeIn(query)), { view } = event;
  if (!view || event.lost) return html`<${Unseen} event=${event} />`;
  const running = view.you?.organiser && !view.ended_at;
  return html`<div class="stack">
    <div>
      <h1><bdi>${view.name}</bdi></h1>
      <p class="muted">${formatWords(view)} · <${RulesName} rules=${view.rules} />${view.rated && " · rated"} · ${view.visibility},
        ${" "}by <${PlayerLink} player=${view.organiser} /></p>
    </div>
    <div class="tournament">
      <div class="stack lead">
        <section class="card" aria-label="Progress"><${Progress} view=${view} /><${Entering} event=${event} /></section>
        ${running && !view.round && html`<${Sharing} event=${event} /><${Organiser} event=${event} />`}
      </div>
      <div class="stack play">
        <${Standings} event=${event} />
        ${event.beat.view.round > 0 && html`<${Tables} event=${event} />`}
      </div>
      <div class="stack rest">
        ${running && view.round > 0 && html`<${Organiser} event=${event} />`}
        ${!(running && !view.round) && html`<${Sharing} event=${event} />`}
        <${Rules} view=${view} />
      </div>
    </div>
  </div>`;
}
