// The chance given up in each reviewed game, drawn in the frame of the review's chart.
import { number, t, tn } from "../core/language.js";
import { gamePath } from "../core/route.js";
import { html } from "../core/ui.js";
import { date } from "../core/words.js";
import { signedPoints } from "../review/words.js";

const WINDOW = 5;

const mean = (games) => games.reduce((sum, { loss }) => sum + loss, 0) / games.length;
const inPoints = (loss) => signedPoints(loss).replace("+", "");

/** The scale runs in steps of ten points, and always takes in zero. */
function scaleOf(trend) {
  const tens = trend.map(({ loss }) => loss * 10);
  return { top: Math.max(1, Math.ceil(Math.max(...tens))) / 10, bottom: Math.min(0, Math.floor(Math.min(...tens))) / 10 };
}

function Plot({ trend }) {
  const { top, bottom } = scaleOf(trend);
  const across = (index) => (100 * (index + 0.5)) / trend.length;
  const down = (loss) => (100 * (top - loss)) / (top - bottom);
  const average = trend.map((_, index) => index).slice(WINDOW - 1)
    .map((index) => `${across(index)},${down(mean(trend.slice(index + 1 - WINDOW, index + 1)))}`);
  return html`<figure class="chances trend">
    <figcaption><span class="key game">${t("Each game, oldest first")}</span>
      ${average.length > 1 && html`<span class="key">${t("Average of the last {games}", { games: WINDOW })}</span>`}</figcaption>
    <div class="plot" role="img" aria-label=${t("A chart of the points given up in each game, which are listed below.")}>
      <span class="scale">${[top, (top + bottom) / 2, bottom].map((loss) => html`<span>${number(Math.round(loss * 100))}</span>`)}</span>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class="grid" d=${`M0 ${down(0)}H100`} />
        <polyline class="chosen" points=${average.join(" ")} />
        <path class="games" d=${trend.map(({ loss }, index) => `M${across(index)} ${down(loss)}h0.01`).join("")} />
      </svg>
    </div>
  </figure>`;
}

export function Trend({ trend }) {
  const row = ({ game_id, ended_at, won, loss }) => html`<tr key=${game_id}>
    <th scope="row"><a href=${`#${gamePath(game_id, null, "/replay")}`}>${date(ended_at)}</a> ${won && html`<span class="tag">${t("You won")}</span>`}</th>
    <td>${inPoints(loss)}</td>
  </tr>`;
  return html`<section class="card"><h2>${t("Chance given up in a game")}</h2>
    <p>${tn("Points given up in {count} reviewed game: {points}.", "Points given up, on average over {count} reviewed games: {points}.", { count: trend.length, points: inPoints(mean(trend)) })}</p>
    <${Plot} trend=${trend} />
    <p><small>${t("In percentage points of your chance of winning. Lower is better: master's own play is at 0.")}</small></p>
    <details><summary>${t("Game by game")}</summary>
      <table class="luck">
        <thead><tr><th>${t("Review")}</th><th>${t("Points given up")}</th></tr></thead>
        <tbody>${trend.toReversed().map(row)}</tbody>
      </table>
    </details>
  </section>`;
}
