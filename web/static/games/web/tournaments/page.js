// A tournament's own page.
import { t } from "../core/language.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Entry } from "../parts/entry.js";
import { Pending, PlayerLink } from "../parts/lists.js";
import { RulesName, TableRules } from "../parts/rules.js";
import { Entering } from "./entering.js";
import { codeIn, useTournament } from "./feed.js";
import { AfterTheEnd, Organiser } from "./organiser.js";
import { Progress } from "./progress.js";
import { Report } from "./report.js";
import { Sharing } from "./sharing.js";
import { Standings } from "./standings.js";
import { Tables } from "./tables.js";
import { formatRules, formatWords } from "./words.js";

/** For a tournament that has not loaded, or is closed to the reader. */
export function Unseen({ event }) {
  if (!event.lost) return html`<${Pending} source=${event} />`;
  const { removed, message } = event.error;
  const advice = session.get()
    ? t("It is private or does not exist. Ask for its join link, or to join its club.")
    : t("It is private or does not exist. Sign in, or ask for its join link.");
  return html`<div class="narrow">
    <h1>${removed ? t("You were removed") : t("No tournament here")}</h1>
    <p role="alert">${removed ? message : advice}</p>
    ${!session.get() && html`<${Entry} />`}
    <p><a href="#/tournaments">${t("See other tournaments")}</a></p>
  </div>`;
}

function Rules({ view }) {
  return html`<details class="card" open=${view.status === "open"}><summary>${t("Rules")}</summary>
    <ul class="rules">${formatRules(view).map((rule) => html`<li>${rule}</li>`)}
      ${view.rated && html`<li>${t("A table is not rated if a guest, a bot or an app's player sits at it, or if people and programs share it.")}</li>`}</ul>
    <p><strong>${t("At each table")}</strong></p>
    <${TableRules} game=${{ ...view, allow_vacation: false }} />
  </details>`;
}

function whose(view) {
  const name = html`<${PlayerLink} player=${view.organiser} />`;
  if (view.club) return t("for members of {club}", { club: html`<a href=${`#/clubs/${view.club}`}><bdi>${view.club_name}</bdi></a>` });
  return view.visibility === "public" ? t("public, by {name}", { name }) : t("private, by {name}", { name });
}

export function TournamentPage({ parts: [id], query }) {
  const event = useTournament(id, codeIn(query)), { view } = event;
  if (!view || event.lost) return html`<${Unseen} event=${event} />`;
  const running = view.you?.organiser && !view.ended_at;
  return html`<div class="stack">
    <div>
      <h1><bdi>${view.name}</bdi></h1>
      <p class="muted">${formatWords(view)} · <${RulesName} rules=${view.rules} />${view.rated && ` · ${t("rated")}`} · ${whose(view)}</p>
      ${view.season && html`<p><a href=${`#/seasons/${view.season}`}><bdi>${view.season_name}</bdi></a></p>`}
      ${view.description && html`<p class="description" dir="auto">${view.description}</p>`}
    </div>
    <div class="tournament">
      <div class="stack lead">
        <section class="card" aria-label=${t("Progress")}><${Progress} view=${view} /><${Entering} event=${event} />
          ${view.you?.organiser && view.ended_at && html`<${AfterTheEnd} view=${view} />`}</section>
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
        ${view.you && !view.you.organiser && html`<${Report} path=${`/tournaments/${id}`} code=${event.code} />`}
      </div>
    </div>
  </div>`;
}
