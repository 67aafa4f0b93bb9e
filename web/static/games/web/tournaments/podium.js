// The first three of a tournament that has finished.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { ordinal } from "../core/words.js";
import { Labelled } from "../parts/label.js";
import { pointCount } from "./words.js";

export function Podium({ rows, view }) {
  const placed = rows.filter(({ on_podium }) => on_podium);
  if (!placed.length) return html`<p class="card">${t("This tournament has no winner, since nobody played it to the end.")}</p>`;
  return html`<ol class="podium" aria-label=${t("Podium")}>
    ${placed.map(({ rank, player, ...row }) => html`<li key=${player.id} class=${`place-${rank}`}>
      <strong><${Labelled} player=${player} /></strong>
      <div class="step"><span>${ordinal(rank)}</span>${view.format === "swiss" && pointCount(row.points)}</div>
    </li>`)}
  </ol>`;
}
