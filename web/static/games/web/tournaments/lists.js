// Lists of tournaments: the public ones, your own, and a player's results.
import { api, now } from "../core/api.js";
import { t, tc, tn } from "../core/language.js";
import { useEvery, useLoad, usePages } from "../core/loading.js";
import { tournamentPath } from "../core/route.js";
import { session } from "../core/session.js";
import { classes, html } from "../core/ui.js";
import { date, ordinal } from "../core/words.js";
import { Action } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";
import { WHY_CANCELLED, entrantCount, formatWords, outWords, pointCount, statusWords } from "./words.js";

const REFRESH_MS = 15_000;
// A cancelled tournament stays among the current ones this long, so that nobody goes on waiting for it.
const CANCELLED_SHOWN_MS = 7 * 86_400_000;
const OUT = {
  withdrew: t("You withdrew"),
  removed: t("You were removed"),
  operator: t("You were removed"),
  no_show: t("You were withdrawn for making no move"),
};

const changed = (name) => name === "tournament_changed";

function Row({ id, name, tag, gold, children }) {
  return html`<li><a class="game-row" href=${`#${tournamentPath(id)}`}>
    <strong dir="auto">${name}</strong>
    <span class="grow">${children}</span>
    <span class="state"><span class=${classes("tag", gold && "gold")}>${tag}</span></span>
  </a></li>`;
}

function when({ ended_at, started_at, starts_at, ends_by, paused }) {
  if (ended_at) return date(ended_at);
  if (paused) return t("paused for maintenance");
  if (started_at) return t("over by {time}", { time: date(ends_by) });
  return starts_at ? t("starts {time}", { time: date(starts_at) }) : t("starts when its organiser says");
}

function part({ you, ended_at }) {
  if (you?.withdrawn_because) return OUT[you.withdrawn_because] ?? t("You were withdrawn");
  if (you?.final_rank) return t("You came {place}", { place: ordinal(you.final_rank) });
  if (you?.eliminated) return t("You were knocked out");
  if (you?.entered) return ended_at ? t("You had entered") : t("You are in");
  if (you?.invited) return t("You are invited");
  return you?.organiser && (ended_at ? t("You organised it") : t("You organise it"));
}

const summaryRow = (each) => html`<${Row} key=${each.id} id=${each.id} name=${each.name} tag=${statusWords(each)} gold=${Boolean(each.you?.game_id)}>
  <small>${formatWords(each)}${each.rated && ` · ${t("rated")}`}</small>
  <small>${[part(each), entrantCount(each.entrants), when(each)].filter(Boolean).join(" · ")}</small>
  ${each.cancelled_because && html`<small>${WHY_CANCELLED[each.cancelled_because]}</small>`}
<//>`;

const cancelledOnYou = ({ you, cancelled_because, ended_at }) =>
  now() - Date.parse(ended_at) < CANCELLED_SHOWN_MS && (you.organiser ? cancelled_because !== "organiser" : you.entered);

async function loadCurrent(withCancelled) {
  const [live, cancelled] = await Promise.all([
    api.all("/me/tournaments", { over: false }),
    withCancelled ? api.get("/me/tournaments", { status: "cancelled", over: true, limit: 5 }) : { results: [] },
  ]);
  const byStatus = (wanted) => live.filter(({ status }) => status === wanted);
  return [...byStatus("running"), ...byStatus("open"), ...cancelled.results.filter(cancelledOnYou)];
}

/** Those of the player's that are not over, and then any that were just cancelled. */
export const useCurrentTournaments = (withCancelled = true) => useLoad(() => loadCurrent(withCancelled), [], changed);

const isInvitation = ({ you }) => you.invited && !you.withdrawn_because;

export function invitationRows(source) {
  const invitation = (each) => html`<li key=${each.id} class="row invitation">
    <span class="grow">${t("{name} invites you to {tournament}", {
      name: html`<${PlayerLink} player=${each.organiser} />`,
      tournament: html`<strong><bdi>${each.name}</bdi></strong>`,
    })}
      <small>${formatWords(each)} · ${when(each)}</small></span>
    <a class="button primary" href=${`#${tournamentPath(each.id)}`}>${t("See the tournament")}</a>
    <${Action} label=${t("Decline {tournament}", { tournament: each.name })} run=${() => api.post(`/tournaments/${each.id}/withdraw`).finally(source.reload)}>${t("Decline")}<//>
  </li>`;
  return source.data?.filter(isInvitation).map(invitation) ?? [];
}

export function MyTournaments({ source, withInvitations = true }) {
  const others = source.data?.filter((each) => !isInvitation(each)) ?? [];
  const rows = [...(withInvitations ? invitationRows(source) : []), ...others.map(summaryRow)];
  return rows.length > 0 && html`<section class="card"><h2>${t("My tournaments")}</h2><ul class="rows">${rows}</ul></section>`;
}

const CurrentTournaments = () => html`<${MyTournaments} source=${useCurrentTournaments(false)} />`;

/** With no `empty`, an empty list is left out. */
function Listing({ title, path, status, over, empty }) {
  const source = usePages(path, { status, over, limit: 10 }, over ? changed : null);
  useEvery(REFRESH_MS, () => !document.hidden && !over && status !== "finished" && source.reload());
  return (empty || source.data?.length > 0) &&
    html`<section class="card"><h2>${title}</h2><${List} source=${source} row=${summaryRow} empty=${empty} /></section>`;
}

export function Tournaments() {
  const signedIn = Boolean(session.get());
  return html`<div class="narrow wide">
    <div class="row spread"><h1>${t("Tournaments")}</h1><a class="button primary" href="#/tournaments/new">${t("Make a tournament")}</a></div>
    ${signedIn && html`<${CurrentTournaments} />`}
    <${Listing} title=${t("Open to all")} path="/tournaments" status="open" empty=${t("No public tournament is waiting for players.")} />
    <${Listing} title=${t("Being played")} path="/tournaments" status="running" />
    ${signedIn && html`<${Listing} title=${t("My past tournaments")} path="/me/tournaments" over=${true} />`}
    <${Listing} title=${tc("tournaments", "Finished")} path="/tournaments" status="finished" />
  </div>`;
}

function standing(rank, entrants, withdrawnBecause) {
  const place = t("{place} of {count}", { place: ordinal(rank), count: entrants });
  return withdrawnBecause ? `${outWords(withdrawnBecause)} · ${place}` : place;
}

export function TournamentResults({ playerId }) {
  const source = usePages(`/players/${playerId}/tournaments`, { limit: 10 });
  const row = ({ id, name, rank, entrants, wins, ended_at, ...result }) => html`<${Row} key=${id} id=${id} name=${name}
    tag=${standing(rank, entrants, result.withdrawn_because)} gold=${result.on_podium && rank === 1}>
    <small>${result.format === "swiss" ? `${t("Swiss")} · ${pointCount(result.points)}` : t("Knockout")}
      ${" · "}${tn("{count} win", "{count} wins", { count: wins })} · ${date(ended_at)}</small>
  <//>`;
  return source.data?.length > 0 && html`<section class="card"><h2>${t("Tournaments")}</h2><${List} source=${source} row=${row} /></section>`;
}
