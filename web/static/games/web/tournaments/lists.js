// Lists of tournaments: the public ones, your own, and a player's results.
import { api } from "../core/api.js";
import { useEvery, useLoad, usePages } from "../core/loading.js";
import { tournamentPath } from "../core/route.js";
import { session } from "../core/session.js";
import { classes, html } from "../core/ui.js";
import { date, ordinal, plural } from "../core/words.js";
import { Action } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";
import { formatWords, points, statusWords } from "./words.js";

const REFRESH_MS = 15_000;

function Row({ id, name, tag, gold, children }) {
  return html`<li><a class="game-row" href=${`#${tournamentPath(id)}`}>
    <strong dir="auto">${name}</strong>
    <span class="grow">${children}</span>
    <span class="state"><span class=${classes("tag", gold && "gold")}>${tag}</span></span>
  </a></li>`;
}

function when({ ended_at, started_at, starts_at, ends_by }) {
  if (ended_at) return date(ended_at);
  if (started_at) return `over by ${date(ends_by)}`;
  return starts_at ? `starts ${date(starts_at)}` : "starts when its organiser says";
}

function part({ you }) {
  if (you?.final_rank) return `You came ${ordinal(you.final_rank)}`;
  if (you?.eliminated) return "You were knocked out";
  if (you?.entered) return "You are in";
  if (you?.invited) return "You are invited";
  return you?.organiser && "You organise it";
}

const summaryRow = (each) => html`<${Row} key=${each.id} id=${each.id} name=${each.name} tag=${statusWords(each)} gold=${Boolean(each.you?.game_id)}>
  <small>${formatWords(each)}${each.rated && " · rated"}</small>
  <small>${[part(each), plural(each.entrants, "entrant"), when(each)].filter(Boolean).join(" · ")}</small>
<//>`;

/** Those of the player's that are not over: first the invitations. */
export function CurrentTournaments() {
  const source = useLoad(
    async () => (await Promise.all(["running", "open"].map((status) => api.all("/me/tournaments", { status })))).flat(),
    [],
    () => false,
  );
  const invited = source.data?.filter(({ you }) => you.invited && !you.withdrawn_because) ?? [];
  const others = source.data?.filter((each) => !invited.includes(each)) ?? [];
  const invitation = (each) => html`<li key=${each.id} class="row invitation">
    <span class="grow"><${PlayerLink} player=${each.organiser} /> invites you to <strong><bdi>${each.name}</bdi></strong>
      <small>${formatWords(each)} · ${when(each)}</small></span>
    <a class="button primary" href=${`#${tournamentPath(each.id)}`}>See the tournament</a>
    <${Action} label=${`Decline ${each.name}`} run=${() => api.post(`/tournaments/${each.id}/withdraw`).finally(source.reload)}>Decline<//>
  </li>`;
  return source.data?.length > 0 && html`<section class="card"><h2>My tournaments</h2>
    <ul class="rows">${invited.map(invitation)}${others.map(summaryRow)}</ul>
  </section>`;
}

/** With no `empty`, an empty list is left out. */
function Listing({ title, path, status, empty }) {
  const source = usePages(path, { status, limit: 10 });
  useEvery(REFRESH_MS, () => !document.hidden && status !== "finished" && source.reload());
  return (empty || source.data?.length > 0) &&
    html`<section class="card"><h2>${title}</h2><${List} source=${source} row=${summaryRow} empty=${empty} /></section>`;
}

export function Tournaments() {
  const signedIn = Boolean(session.get());
  return html`<div class="narrow wide">
    <div class="row spread"><h1>Tournaments</h1><a class="button primary" href="#/tournaments/new">Make a tournament</a></div>
    ${signedIn && html`<${CurrentTournaments} />`}
    <${Listing} title="Open to all" path="/tournaments" status="open" empty="No public tournament is waiting for players." />
    <${Listing} title="Being played" path="/tournaments" status="running" />
    ${signedIn && html`<${Listing} title="My past tournaments" path="/me/tournaments" status="finished" />`}
    <${Listing} title="Finished" path="/tournaments" status="finished" />
  </div>`;
}

export function TournamentResults({ playerId }) {
  const source = usePages(`/players/${playerId}/tournaments`, { limit: 10 });
  const row = ({ id, name, rank, entrants, wins, ended_at, ...result }) => html`<${Row} key=${id} id=${id} name=${name}
    tag=${`${ordinal(rank)} of ${entrants}`} gold=${rank === 1}>
    <small>${result.format === "swiss" ? `Swiss · ${plural(Number(points(result.points)), "point")}` : "Knockout"} · ${plural(wins, "win")} · ${date(ended_at)}</small>
  <//>`;
  return source.data?.length > 0 && html`<section class="card"><h2>Tournaments</h2><${List} source=${source} row=${row} /></section>`;
}
