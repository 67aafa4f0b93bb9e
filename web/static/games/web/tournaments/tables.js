// Each round's tables, to watch or to look back on.
import { t, tc, tn } from "../core/language.js";
import { gamePath } from "../core/route.js";
import { session } from "../core/session.js";
import { classes, html } from "../core/ui.js";
import { diceCount, ordinal } from "../core/words.js";
import { Name } from "../game/name.js";
import { Select, Trouble } from "../parts/forms.js";
import { Label } from "../parts/label.js";
import { Pending } from "../parts/lists.js";
import { usePart } from "./feed.js";
import { Pager, keep, kept } from "./pager.js";
import { outWords, points, roundName } from "./words.js";

const PAGE = 12;
const MOST_TABLES = 500;
const ENDED = { finished: tc("table", "Finished"), cancelled: tc("table", "Cancelled"), walkover: t("Walkover") };

export function useTables(event, round, page, size) {
  const source = usePart(event, "/rounds", { number: round, from_table: (page - 1) * size + 1, to_table: Math.min(MOST_TABLES, page * size) });
  const { tables = [], walkovers = [], last_table: total = 0 } = source.data?.results[0] ?? {};
  // A walkover is shown as a table of one, with no game.
  const alone = walkovers.map(({ number, player, points }) => ({ number, status: "walkover", players: [player], results: [{ points }] }));
  return { source, tables: [...tables, ...alone].sort((one, other) => one.number - other.number), total };
}

function resultWords({ place, dice_count, lives, points: scored, absent_because }) {
  if (scored === null && place) return ordinal(place);
  if (scored === null) return lives ? tn("{count} life", "{count} lives", { count: lives }) : diceCount(dice_count);
  const how = absent_because ? outWords(absent_because) : place && ordinal(place);
  return [how, tn("{points} pt", "{points} pts", { count: scored, points: points(scored) })].filter(Boolean).join(" · ");
}

function linkWords(table, status, own) {
  if (status !== "active") return [t("Result"), t("Result: table {table}", { table })];
  return own ? [tc("go to a table", "Open"), t("Open: table {table}", { table })] : [t("Watch"), t("Watch: table {table}", { table })];
}

export function RoundTable({ table: { number, game_id, status, players, results }, watchable }) {
  const seats = players.map((player, index) => ({ player, ...results[index] })).sort((one, other) => (one.place ?? 0) - (other.place ?? 0));
  const own = players.some(({ id }) => id === session.get()?.player.id);
  const [verb, label] = linkWords(number, status, own);
  return html`<li class=${classes("round-table", own && "own", status !== "active" && "ended")}>
    <div class="row spread">
      <strong>${t("Table {table}", { table: number })}</strong>
      ${watchable && game_id
        ? html`<a href=${`#${gamePath(game_id)}`} aria-label=${label}>${verb}</a>`
        : html`<span class="muted">${ENDED[status]}</span>`}
    </div>
    <ul>${seats.map(({ player, ...result }) => html`<li key=${player.id}>
      <${Name} player=${player} /><${Label} player=${player} />
      <span class=${result.place === 1 ? "first" : "muted"}>${resultWords(result)}</span>
    </li>`)}</ul>
  </li>`;
}

function mayWatch({ visibility, club, you }) {
  return visibility === "public" || club || you?.organiser || you?.entered || (you?.withdrawn_because ?? "removed") !== "removed";
}

export function Tables({ event }) {
  // As of the last beat, so that a new round does not send every page for its tables at once.
  const { view } = event, latest = Math.max(1, event.beat.view.round), round = kept("round", latest, latest);
  // The page of one round means nothing in the next.
  const pageName = `tables${round}`, page = kept(pageName, Math.ceil(MOST_TABLES / PAGE));
  const { source, tables, total } = useTables(event, round, page, PAGE), watchable = mayWatch(view);
  const rounds = Array.from({ length: latest }, (_, index) => [index + 1, roundName(index + 1)]);
  return html`<section class="card">
    <div class="row spread pager">
      <h2>${t("Tables")}</h2>
      ${latest > 1 && html`<${Select} label=${t("Round")} options=${rounds} value=${round} onPick=${(to) => keep({ round: to === latest ? null : to })} />`}
    </div>
    ${source.data
      ? html`<ul class="round-tables">${tables.map((table) => html`<${RoundTable} key=${table.number} table=${table} watchable=${watchable} />`)}</ul>
        <${Trouble} error=${source.error} />`
      : html`<${Pending} source=${source} />`}
    ${!watchable && html`<small>${t("Only its entrants and its organiser can watch a private tournament's tables.")}</small>`}
    <${Pager} label=${t("Tables")} previous=${t("Previous tables")} next=${t("Next tables")}
      page=${page} size=${PAGE} total=${total} onTurn=${(to) => keep({ [pageName]: to })} />
  </section>`;
}
