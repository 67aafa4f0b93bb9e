// The first three of a tournament that has finished.
import { html } from "../core/ui.js";
import { ordinal, plural } from "../core/words.js";
import { Labelled } from "../parts/label.js";
import { points } from "./words.js";

export function Podium({ rows, view }) {
  const placed = rows.filter(({ on_podium }) => on_podium);
  if (!placed.length) return html`<p class="card">This tournament has no winner, since nobody played it to the end.</p>`;
  return html`<ol class="podium" aria-label="Podium">
    ${placed.map(({ rank, player, ...row }) => html`<li key=${player.id} class=${`place-${rank}`}>
      <strong><${Labelled} player=${player} /></strong>
      <div class="step"><span>${ordinal(rank)}</span>${view.format === "swiss" && plural(Number(points(row.points)), "point")}</div>
    </li>`)}
  </ol>`;
}
