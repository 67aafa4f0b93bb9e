// A season's table: each player's total, and their points at each evening.
import { t } from "../core/language.js";
import { session } from "../core/session.js";
import { classes, html } from "../core/ui.js";
import { Action, Trouble } from "../parts/forms.js";
import { Pending, PlayerLink } from "../parts/lists.js";
import { paragraph, points } from "../tournaments/words.js";
import { useStandings } from "./feed.js";

const PAGE = 50, EVENINGS_IN_A_GLIMPSE = 8;

export const played = ({ events }) => events.filter(({ status }) => status === "running" || status === "finished");

export function Score({ row, event }) {
  const result = row.results.find(({ number }) => number === event.number);
  if (!result) return html`<span class="muted">–</span>`;
  const score = html`<span class=${classes(result.provisional && "provisional")}>${points(result.points)}</span>`;
  return result.dropped ? html`<s class="muted">${score}<span class="unseen">${t("(dropped)")}</span></s>` : score;
}

export function Key({ rows }) {
  const any = (mark) => rows.some(({ results }) => results.some((result) => result[mark]));
  const notes = [any("dropped") && t("Points that are struck out are dropped."), any("provisional") && t("Underlined points are from an evening still being played.")];
  return notes.some(Boolean) && html`<small>${paragraph(...notes)}</small>`;
}

/** With `top`, it has only so many rows, and the latest evenings. The reader's own row is always there. */
export function SeasonTable({ view, top }) {
  const me = session.get()?.player.id, source = useStandings(view, { limit: top ?? PAGE, with_player: me });
  if (!source.data) return html`<${Pending} source=${source} />`;
  if (!source.data.length) return html`<p class="muted">${t("The table fills as evenings are played.")}</p>`;
  // The reader's row comes with the first page, and again in its place.
  const rows = source.data.filter(({ player }, index, all) => player.id !== me || index === all.findLastIndex((each) => each.player.id === me))
    .sort((one, other) => one.rank - other.rank);
  const events = played(view).slice(top ? -EVENINGS_IN_A_GLIMPSE : 0);
  return html`<table class="standings season" aria-label=${t("Season table")} style=${{ "--evenings": events.length }}>
    <thead><tr>
      <th scope="col"><abbr title=${t("Rank")}>#</abbr></th><th scope="col">${t("Player")}</th>
      <th scope="col" class="scores"><span class="unseen">${t("Evenings")}</span><div>${events.map(({ number }) => html`<span>${number}</span>`)}</div></th>
      <th scope="col">${t("Points")}</th>
    </tr></thead>
    <tbody>${rows.map((row) => html`<tr key=${row.player.id} class=${classes(row.player.id === me && "own")}>
      <td>${row.rank}</td><th scope="row"><${PlayerLink} player=${row.player} /></th>
      <td class="scores"><div>${events.map((event) => html`<${Score} row=${row} event=${event} />`)}</div></td>
      <td><strong>${points(row.points)}</strong></td>
    </tr>`)}</tbody>
  </table>
  <${Key} rows=${rows} />
  <${Trouble} error=${source.error} />
  ${!top && source.more && html`<${Action} run=${source.more}>${t("Show more")}<//>`}`;
}
