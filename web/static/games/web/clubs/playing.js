// What is played in a club: what is next, its tables, its seasons and who has won.
import { api } from "../core/api.js";
import { listOf, t, tc, tn } from "../core/language.js";
import { gamePath, tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { date } from "../core/words.js";
import { Action } from "../parts/forms.js";
import { List, PlayerLink, gameRow } from "../parts/lists.js";
import { entrantCount, statusWords } from "../tournaments/words.js";
import { change, usePlay, useSeason } from "./feed.js";
import { SeasonTable } from "./season-table.js";
import { SEASON_STATUSES, evening } from "./words.js";

const TOP_OF_TABLE = 5;

export const Enter = ({ id, name, look }) => html`<${Action} look=${look} label=${t("Enter {tournament}", { tournament: name })}
  run=${() => change(api.post(`/tournaments/${id}/join`))}>${tc("tournament", "Enter")}<//>`;

export const YouAreIn = () => html`<span class="tag gold" role="status">${t("You are in")}</span>`;

function upcomingRow(each, index) {
  const { id, name, you, status, starts_at } = each;
  const when = status !== "open" ? statusWords(each) : starts_at ? evening(starts_at) : t("starts when its organiser says");
  return html`<li key=${id} class="row">
    <span class="grow"><a href=${`#${tournamentPath(id)}`}><strong><bdi>${name}</bdi></strong></a><small>${when} · ${entrantCount(each.entrants)}</small></span>
    ${you.game_id ? html`<a class="button primary" href=${`#${gamePath(you.game_id)}`}>${t("Go to your table")}</a>`
      : you.entered ? !you.eliminated && html`<${YouAreIn} />`
      : each.takes_entries && html`<${Enter} id=${id} name=${name} look=${index ? "" : "primary"} />`}
  </li>`;
}

const startOf = ({ started_at, starts_at }) => Date.parse(started_at ?? starts_at) || Number.MAX_SAFE_INTEGER;

export function WhatIsNext({ club }) {
  const source = usePlay(`${club.path}/tournaments`, { over: false, limit: 100 });
  const soonestFirst = { ...source, data: source.data && [...source.data].sort((one, other) => startOf(one) - startOf(other)) };
  return html`<section class="card"><h2>${t("What is next")}</h2>
    <${List} source=${soonestFirst} row=${upcomingRow} empty=${t("Nothing is planned yet.")} />
    ${club.runs && html`<div class="row">
      <a class="button" href=${`#${club.path}/new-season`}>${t("Make a season")}</a>
      <a class="button" href=${`#/tournaments/new?club=${club.id}`}>${t("Make a tournament")}</a>
    </div>`}
  </section>`;
}

export function OpenTables({ club }) {
  const waiting = usePlay(`${club.path}/games`, { status: "waiting", limit: 10 }), playing = usePlay(`${club.path}/games`, { status: "active", limit: 5 });
  return html`<section class="card">
    <div class="row spread"><h2>${t("Open tables")}</h2><a class="button" href=${`#/new?club=${club.id}`}>${t("Make a table")}</a></div>
    <${List} source=${waiting} row=${gameRow} empty=${t("No table is waiting for players.")} />
    ${playing.data?.length > 0 && html`<h3>${t("Being played")}</h3><${List} source=${playing} row=${gameRow} />`}
  </section>`;
}

export const Champions = ({ winners }) => tn("Winner: {names}", "Winners: {names}",
  { count: winners.length, names: listOf(winners.map((player) => html`<${PlayerLink} player=${player} />`)) });

function TopOfSeason({ id }) {
  const { view, path } = useSeason(id);
  return view && html`<section class="card">
    <div class="row spread"><h2><bdi>${view.name}</bdi></h2><span class="tag">${SEASON_STATUSES[view.status]}</span></div>
    <${SeasonTable} view=${view} top=${TOP_OF_TABLE} />
    <p><a href=${`#${path}`}>${t("The whole table, and the dates")}</a></p>
  </section>`;
}

const seasonRow = ({ id, name, status, winners, next_event }) => html`<li key=${id} class="row">
  <span class="grow"><a href=${`#/seasons/${id}`}><bdi>${name}</bdi></a>
    <small>${winners.length ? html`<${Champions} winners=${winners} />` : next_event && evening(next_event.starts_at)}</small></span>
  <span class="tag">${SEASON_STATUSES[status]}</span>
</li>`;

export const useSeasons = (club) => usePlay(`${club.path}/seasons`, { limit: 10 });

/** The table of the season that plays next, or else of the latest. */
export function CurrentSeason({ seasons }) {
  const playing = seasons.data?.filter(({ next_event }) => next_event).sort((one, other) => startOf(one.next_event) - startOf(other.next_event));
  const current = playing?.[0] ?? seasons.data?.[0];
  return current && html`<${TopOfSeason} key=${current.id} id=${current.id} />`;
}

export const Seasons = ({ seasons }) => (seasons.data?.length > 1 || seasons.data?.[0]?.ended_at) &&
  html`<section class="card"><h2>${t("Seasons")}</h2><${List} source=${seasons} row=${seasonRow} /></section>`;

export function PastWinners({ club }) {
  const source = usePlay(`${club.path}/winners`, { limit: 5 });
  const row = ({ player, tournament_id, name, ended_at }) => html`<li key=${`${tournament_id} ${player.id}`}>
    <${PlayerLink} player=${player} />
    <small>${club.role ? html`<a href=${`#${tournamentPath(tournament_id)}`}><bdi>${name}</bdi></a>` : html`<bdi>${name}</bdi>`} · ${date(ended_at)}</small>
  </li>`;
  return source.data?.length > 0 && html`<section class="card"><h2>${t("Past winners")}</h2><${List} source=${source} row=${row} /></section>`;
}
