// A season's table for a whole room to read.
import { api, nextPath } from "../core/api.js";
import { t } from "../core/language.js";
import { useEvery, useLoad } from "../core/loading.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../core/ui.js";
import { Labelled } from "../parts/label.js";
import { PAGE_MS, Tools } from "../tournaments/projector.js";
import { points } from "../tournaments/words.js";
import { useSeason } from "./feed.js";
import { Unseen } from "./frame.js";
import { Key, Score, played } from "./season-table.js";
import { TIE_RULE, countingWords, evening } from "./words.js";

// What the stylesheet has room for.
const ROWS = 16, EVENINGS = 12;

/** Nobody scrolls a projector, so the pages of a long table take turns. */
function useRows({ path, view }) {
  const first = `${path}/standings?limit=${ROWS}`, shown = useRef(first);
  const source = useLoad(() => api.get(shown.current), [path]);
  useEffect(() => void source.reload(), [view]);
  useEvery(PAGE_MS, () => {
    const next = (source.data && !source.error && nextPath(source.data)) || first;
    if (next === shown.current) return;
    shown.current = next;
    source.reload();
  });
  return source.data?.results;
}

function Board({ season }) {
  const rows = useRows(season), frame = useRef(), [room, setRoom] = useState(EVENINGS);
  // Long names keep their place, and the earliest evenings give up theirs.
  useLayoutEffect(() => {
    if (room && frame.current.scrollWidth > frame.current.clientWidth) setRoom(room - 1);
  });
  const events = room ? played(season.view).slice(-room) : [];
  return html`<section ref=${frame} class=${room ? "one-line" : ""}>
    ${rows?.length === 0 && html`<p>${t("The table fills as evenings are played.")}</p>`}
    ${rows?.length > 0 && html`<table class="standings" aria-label=${t("Season table")}>
      <thead><tr>
        <th scope="col"><abbr title=${t("Rank")}>#</abbr></th><th scope="col">${t("Player")}</th>
        ${events.map(({ number }) => html`<th scope="col">${number}</th>`)}<th scope="col">${t("Points")}</th>
      </tr></thead>
      <tbody>${rows.map((row) => html`<tr key=${row.player.id}>
        <td>${row.rank}</td><th scope="row"><${Labelled} player=${row.player} /></th>
        ${events.map((event) => html`<td class="score"><${Score} row=${row} event=${event} /></td>`)}
        <td><strong>${points(row.points)}</strong></td>
      </tr>`)}</tbody>
    </table><${Key} rows=${rows} /><small>${TIE_RULE}</small>`}
  </section>`;
}

export function SeasonProjector({ parts: [id] }) {
  const season = useSeason(id), { view } = season;
  if (!view) return html`<${Unseen} source=${season} />`;
  const next = view.status === "active" && view.next_event?.status !== "running" && view.next_event;
  return html`<div class="projector of-season">
    <div class="top">
      <h1><bdi>${view.name}</bdi></h1>
      <div>${view.ended_at ? t("The season is over") : next && t("Next evening: {time}", { time: evening(next.starts_at) })}<small>${countingWords(view.best)}</small></div>
    </div>
    <${Board} season=${season} />
    <${Tools}><a href=${`#${season.path}`}>${t("Back to the season")}</a><//>
  </div>`;
}
