// A tournament for a whole room to read: how to join, then tables and standings, then the podium.
import { t } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { tournamentPath } from "../core/route.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../core/ui.js";
import { Name } from "../game/name.js";
import { Label } from "../parts/label.js";
import { QrCode } from "../parts/share.js";
import { codeIn, usePart, useTournament } from "./feed.js";
import { Unseen } from "./page.js";
import { Podium } from "./podium.js";
import { Progress } from "./progress.js";
import { joinLink } from "./sharing.js";
import { RoundTable, useTables } from "./tables.js";
import { entrantCount, outWords, points, roundName } from "./words.js";

export const PAGE_MS = 10_000;
const REFRESH_MS = 4000;
// What the stylesheet has room for.
const NAMES_DOWN = 16, NAMES_ACROSS = 2, TABLES_ACROSS = 3, LINES_OF_TABLES = 18;

/** Nobody scrolls a projector, so the pages of a long list take turns. */
function useTurns() {
  const [page, setPage] = useState(1);
  return { page, turn: (pages) => setPage(page < pages ? page + 1 : 1) };
}

/** The most columns in which no name is cut. `props` go on the list. */
function useColumns(most) {
  const ref = useRef(), [across, setAcross] = useState(most);
  useLayoutEffect(() => {
    const cut = [...ref.current.querySelectorAll(".name, .name > span")].some((name) => name.scrollWidth > name.clientWidth);
    if (cut && across > 1) setAcross(across - 1);
  });
  return { across, props: { ref, style: { "--across": across } } };
}

const Heading = ({ page, pages, children }) => html`<h2>${children}${pages > 1 && html` <span class="muted">${t("page {page} of {pages}", { page, pages })}</span>`}</h2>`;

function Board({ event }) {
  const { across, props } = useColumns(NAMES_ACROSS), size = NAMES_DOWN * across;
  const { view } = event, pages = Math.ceil(view.entrants / size), { page, turn } = useTurns();
  useEvery(PAGE_MS, () => turn(pages));
  const rows = usePart(event, "/standings", { from_rank: (page - 1) * size + 1, limit: size }).data?.results.slice(0, size) ?? [];
  return html`<section>
    <${Heading} page=${page} pages=${pages}>${view.round ? t("Standings") : entrantCount(view.entrants)}<//>
    <ol class="board" ...${props}>${rows.map((row) => html`<li key=${row.player.id} class=${classes((row.withdrawn || (row.eliminated && !view.ended_at)) && "out")}>
      <span class="muted">${row.rank}</span><${Name} player=${row.player} /><${Label} player=${row.player} />
      ${row.withdrawn && html`<small class="why">${outWords(row.withdrawn_because)}</small>`}
      ${view.round > 0 && html`<strong>${points(row.points)}</strong>`}
    </li>`)}</ol>
  </section>`;
}

function Round({ event }) {
  const { round, table_size } = event.view, { page, turn } = useTurns(), { across, props } = useColumns(TABLES_ACROSS);
  // Where someone would be left alone, a table of two takes a third.
  const size = across * Math.floor(LINES_OF_TABLES / (Math.max(3, table_size) + 2));
  const { tables, total } = useTables(event, round, page, size), pages = Math.ceil(total / size);
  useEvery(PAGE_MS, () => turn(pages));
  // The stream does not tell of each die that is lost.
  useEvery(REFRESH_MS, () => !document.hidden && event.view.tables_playing && event.refresh());
  return html`<section>
    <${Heading} page=${page} pages=${pages}>${roundName(round)}<//>
    <ul class="round-tables" ...${props}>${tables.slice(0, size).map((table) => html`<${RoundTable} key=${table.number} table=${table} />`)}</ul>
  </section>`;
}

function Winners({ event }) {
  const { data } = usePart(event, "/standings", { limit: 3 });
  return html`<section class="winners">${data && html`<${Podium} rows=${data.results} view=${event.view} />`}</section>`;
}

function Stage({ event, link }) {
  const { status, round } = event.view;
  if (status === "finished") return html`<${Winners} event=${event} />`;
  if (round) return html`<${Round} key=${round} event=${event} />`;
  if (!link) return html`<div></div>`;
  const wrappable = link.split(/(?<=[/?=-])/).map((part) => html`${part}<wbr />`);
  return html`<section class="join"><h2>${t("Scan to join")}</h2><${QrCode} text=${link} /><p><bdi>${wrappable}</bdi></p></section>`;
}

export function Tools({ children }) {
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() => {});
  return html`<div class="row tools">
    ${children}${document.fullscreenEnabled && html`<button class="link" onClick=${toggle}>${t("Full screen")}</button>`}
  </div>`;
}

export function Projector({ parts: [id], query }) {
  const event = useTournament(id, codeIn(query), { eager: true }), { view } = event;
  if (!view || event.lost) return html`<${Unseen} event=${event} />`;
  const link = view.takes_entries && joinLink(event, view.invite_code ?? event.code);
  return html`<div class="projector">
    <div class="top">
      <h1><bdi>${view.name}</bdi></h1>
      <${Progress} view=${view} />
      ${link && view.round > 0 && html`<${QrCode} text=${link} label=${t("QR code for latecomers to join")} />`}
    </div>
    <${Stage} event=${event} link=${link} />
    <${Board} event=${event} />
    <${Tools}><a href=${`#${tournamentPath(id, event.code)}`}>${t("Back to the tournament")}</a><//>
  </div>`;
}
