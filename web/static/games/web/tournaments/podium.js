// The first three of a tournament that has finished.
import { html } from "../core/ui.js";
import { ordinal, plural } from "../core/words.js";
import { Labelled } from "../parts/label.js";
import { points } from "./words.js";

export const Podium = ({ rows, view }) => html`<ol class="podium" aria-label="Podium">
  ${rows.slice(0, 3).map(({ rank, player, ...row }) => html`<li key=${player.id}>
    <strong><${Labelled} player=${player} /></strong>
    <div class="step"><span>${ordinal(rank)}</span>${view.format === "swiss" && plural(Number(points(row.points)), "point")}</div>
  </li>`)}
</ol>`;
