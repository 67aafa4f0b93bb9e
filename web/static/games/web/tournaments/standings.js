// The standings a page at a time, with the reader's own row on every page. Before the start, the entrants.
import { t, tc } from "../core/language.js";
import { session } from "../core/session.js";
import { classes, html, useState } from "../core/ui.js";
import { Action, Field, Form, Trouble } from "../parts/forms.js";
import { Pending, PlayerLink } from "../parts/lists.js";
import { usePart } from "./feed.js";
import { Pager, keep, kept } from "./pager.js";
import { Podium } from "./podium.js";
import { entrantCount, outWords, points } from "./words.js";

const PAGE = 50;
// A shorter list can be taken in at a glance.
const LONG = 12;

function remark({ withdrawn, withdrawn_because, eliminated, last_round }) {
  if (withdrawn) return outWords(withdrawn_because);
  return eliminated && t("Out in round {round}", { round: last_round });
}

function Row({ row, own, scored, onRemove }) {
  const { rank, player } = row, note = remark(row), name = player.username;
  const question = player.kind === "bot" ? t("Remove {name}?", { name }) : t("Remove {name}? They stay out unless you invite them back.", { name });
  return html`<tr class=${classes(own && "own", note && "muted")}>
    <td>${rank}</td>
    <th scope="row"><div class="entrant">
      <span><${PlayerLink} player=${player} />${own && html` <span class="tag gold">${t("You")}</span>`}${note && html`<small>${note}</small>`}</span>
      ${onRemove && !own && !note && html`<${Action} look="small quiet" label=${t("Remove {name}", { name })} run=${() => onRemove(player)}
        ask=${question} yes=${t("Yes, remove")}>${tc("entrant", "Remove")}<//>`}
    </div></th>
    ${scored && html`<td><strong>${points(row.points)}</strong></td><td>${points(row.opponents_points)}</td><td>${row.wins}</td>`}
  </tr>`;
}

export function Standings({ event }) {
  const { view } = event, me = session.get()?.player.id, [search, setSearch] = useState("");
  const page = kept("page", Math.ceil(view.entrants / PAGE));
  const source = usePart(event, "/standings", { limit: PAGE, ...(search ? { search } : { from_rank: (page - 1) * PAGE + 1, with_player: me }) });
  const scored = view.round > 0, title = scored ? t("Standings") : t("Entrants");
  if (!source.data) return html`<section class="card"><h2>${title}</h2><${Pending} source=${source} /></section>`;

  const { results, query, next } = source.data, { from_rank: first } = query;
  const rows = query.search ? results : results.filter(({ rank }) => rank >= first && rank < first + PAGE);
  const own = results.find(({ player }) => player.id === me), pinned = own && !query.search && (own.rank > LONG || first > 1);
  const onRemove = view.you?.organiser && !view.ended_at && !(scored && own) && ((player) => event.act("delete", `/entrants/${player.id}`));
  return html`${source.data.view.status === "finished" && first === 1 && html`<${Podium} rows=${rows} view=${view} />`}
  <section class="card">
    <div class="row spread"><h2>${title}</h2><span class="tag">${entrantCount(view.entrants)}</span></div>
    ${(view.entrants > PAGE || search) && html`<${Form} submit=${t("Find")} look="" layout="inline" onSubmit=${({ name }) => setSearch(name.trim())}>
      <${Field} label=${t("Find an entrant")} name="name" type="search" maxlength="100" autocapitalize="none" autocomplete="off"
        onInput=${({ target }) => target.value || setSearch("")} />
    <//>`}
    ${rows.length ? html`<table class="standings" aria-label=${title}>
      <thead class=${scored ? "" : "unseen"}><tr>
        <th scope="col"><abbr title=${scored ? t("Rank") : t("Order of entry")}>#</abbr></th><th scope="col">${t("Player")}</th>
        ${scored && html`<th scope="col">${t("Points")}</th><th scope="col"><abbr title=${t("Opponents' mean points")}>${t("Opp.")}</abbr></th><th scope="col">${t("Wins")}</th>`}
      </tr></thead>
      ${pinned && html`<tbody class="pinned"><${Row} row=${own} own scored=${scored} /></tbody>`}
      <tbody>${rows.map((row) => html`<${Row} key=${row.player.id} row=${row} own=${row === own} scored=${scored} onRemove=${onRemove} />`)}</tbody>
    </table>` : html`<p class="muted">${query.search ? t("No entrant has such a name.") : t("Nobody has entered.")}</p>`}
    ${query.search && next && html`<p class="muted">${t("There are more. Type more of the name.")}</p>`}
    <${Trouble} error=${source.error} />
    ${!search && html`<${Pager} label=${t("Places")} previous=${t("Previous places")} next=${t("Next places")}
      page=${page} size=${PAGE} total=${view.entrants} onTurn=${(to) => keep({ page: to })} />`}
  </section>`;
}
