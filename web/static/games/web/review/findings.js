// What decided a game: the moments that mattered most, and each player's luck beside their play.
import { html } from "../core/ui.js";
import { plural } from "../core/words.js";
import { SeatName } from "../game/name.js";
import { nameOf } from "../game/story.js";
import { Select } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { Grade } from "./verdict.js";
import { ERRORS, points, signedPoints, tellMove, whatDecided } from "./words.js";

export const WHOLE_TABLE = -1;
export const momentsOf = (review, seat) => (review?.seats[seat] ?? review)?.moments ?? [];

/** Without verdicts, luck cannot be told from play. */
function swingWords(swing, judged) {
  if (judged) return swing < 0 ? "Bad luck" : "Good luck";
  return swing < 0 ? "Lost ground" : "Gained ground";
}

function Moment({ view, move, swing, judged, number, current, onJump }) {
  return html`<li><button aria-current=${current ? "step" : undefined} onClick=${() => onJump(move.step)}>
    <span class="heading"><span class="mark">${number}</span><strong>Round ${move.round}</strong>${" "}
      ${ERRORS.includes(move.grade)
        ? html`<${Grade} grade=${move.grade} /> <small>−${points(move.loss)}</small>`
        : html`<span class="tag">${swingWords(swing, judged)}</span> <small>${swing < 0 ? "−" : "+"}${points(swing)}</small>`}
    </span>${" "}
    ${tellMove(view, move)}
  </button></li>`;
}

export function Findings({ view, source, review, seat, onPick, step, onJump }) {
  if (!review) {
    const { rounds, rounds_done } = source.data ?? {};
    return html`<section class="card findings"><h2>Review</h2>
      ${source.error ? html`<${Pending} source=${source} />` : html`<p class="muted" role="status">Master is going over the game…</p>
        <progress aria-label="Rounds reviewed" max=${rounds ?? 1} value=${rounds_done ?? 0}></progress>`}
    </section>`;
  }
  const own = review.seats[seat], moments = momentsOf(review, seat);
  const seats = [...view.seats.map((each) => [each.seat, nameOf(view, each.seat)]), [WHOLE_TABLE, "The whole table"]];
  return html`<section class="card findings">
    <div class="pick"><h2>Review</h2><${Select} label="Player" options=${seats} value=${seat} onPick=${onPick} /></div>
    ${!review.judged && html`<p>Under these rules, moves get their odds, and a verdict only where master can give one. Step through the replay to see them.</p>`}
    ${own && review.judged && html`<p><strong>${whatDecided(view, own)}</strong>${" "}
      ${own.moves > 0 && `Master also makes ${own.grades.best} of ${seat === view.you?.seat ? "your" : "their"} ${plural(own.moves, "move")}.`}</p>`}
    ${moments.length
      ? html`<ol class="moments" aria-label="The moments that mattered most">${moments.map(({ move, swing }, index) =>
          html`<${Moment} view=${view} move=${review.moves[move]} swing=${swing} judged=${review.judged} number=${index + 1}
            current=${review.moves[move].step === step} onJump=${onJump} />`)}</ol>`
      : review.judged && html`<p class="muted">No move here made a difference.</p>`}
  </section>`;
}

export function LuckAndPlay({ view, review }) {
  if (!review.judged) return null;
  const left = review.seats.some(({ forfeits }) => Math.abs(forfeits) >= 0.0005);
  return html`<section class="card"><h2>Luck and play</h2>
    <table class="luck">
      <thead><tr><th>Player</th><th>Errors</th><th>Gifts</th><th>Luck</th>${left && html`<th>Forfeits</th>`}</tr></thead>
      <tbody>${review.seats.map(({ seat, loss, gifts, luck, forfeits }) => html`<tr>
        <th scope="row"><${SeatName} view=${view} seat=${seat} /></th>
        ${[-loss, gifts, luck, ...(left ? [forfeits] : [])].map((change) => html`<td>${signedPoints(change)}</td>`)}
      </tr>`)}</tbody>
    </table>
    <small>In percentage points of the chance of winning. Gifts are other players' errors.
      ${left && " Forfeits are from anyone leaving, or time being called."} All are estimates, and a move is judged only on what its player could see.</small>
  </section>`;
}
