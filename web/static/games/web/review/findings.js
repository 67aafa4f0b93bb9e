// What decided a game: the moments that mattered most, and each player's luck beside their play.
import { t, tc, tn } from "../core/language.js";
import { html } from "../core/ui.js";
import { sentences } from "../core/words.js";
import { SeatName } from "../game/name.js";
import { isYou, nameOf } from "../game/story.js";
import { Select } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { Grade } from "./verdict.js";
import { fromAndTo, points, signedPoints, tellMove, whatDecided } from "./words.js";

export const WHOLE_TABLE = -1;
export const momentsOf = (review, seat) => (review?.seats[seat] ?? review)?.moments ?? [];

function causeWords({ cause, change }) {
  if (cause === "gift") return t("A rival's gift");
  if (cause === "luck") return change < 0 ? t("Bad luck") : t("Good luck");
  return change < 0 ? t("Lost ground") : t("Gained ground");
}

function Moment({ view, move, moment, number, current, onJump }) {
  return html`<li><button aria-current=${current ? "step" : undefined} onClick=${() => onJump(move.step)}>
    <span class="heading"><span class="mark">${number}</span><strong>${t("Round {number}", { number: move.round })}</strong>${" "}
      ${moment.cause === "error"
        ? html`<${Grade} grade=${move.grade} /> <small>${t("from {before} to {after}", fromAndTo(move))}</small>`
        : html`<span class="tag">${causeWords(moment)}</span> <small>${moment.change < 0 ? "−" : "+"}${points(moment.change)}</small>`}
    </span>${" "}
    ${tellMove(view, move, true)}
  </button></li>`;
}

function agreement(view, { seat, moves, grades }) {
  const values = { best: grades.best, count: moves };
  return isYou(view, seat)
    ? tn("Master also makes {best} of your {count} move.", "Master also makes {best} of your {count} moves.", values)
    : tn("Master also makes {best} of their {count} move.", "Master also makes {best} of their {count} moves.", values);
}

export function Findings({ view, source, review, seat, onPick, step, onJump }) {
  if (!review) {
    const { rounds, rounds_done } = source.data ?? {};
    return html`<section class="card findings"><h2>${t("Review")}</h2>
      ${source.error ? html`<${Pending} source=${source} />` : html`<p class="muted" role="status">${t("Master is going over the game…")}</p>
        <progress aria-label=${t("Rounds reviewed")} max=${rounds ?? 1} value=${rounds_done ?? 0}></progress>`}
    </section>`;
  }
  const own = review.seats[seat], moments = momentsOf(review, seat);
  const seats = [...view.seats.map((each) => [each.seat, isYou(view, each.seat) ? t("You") : nameOf(view, each.seat)]), [WHOLE_TABLE, t("The whole table")]];
  return html`<section class="card findings">
    <div class="pick"><h2>${t("Review")}</h2><${Select} label=${t("Player")} options=${seats} value=${seat} onPick=${onPick} /></div>
    ${!review.judged && html`<p>${t("Under these rules, or with this many players, some moves get their exact odds and no verdict. Step through the replay to see them.")}</p>`}
    ${own && review.judged && html`<p><strong>${whatDecided(view, own)}</strong>${" "}
      ${own.moves > 0 && agreement(view, own)}</p>`}
    ${moments.length
      ? html`<ol class="moments" aria-label=${t("The moments that mattered most")}>${moments.map((moment, index) =>
          html`<${Moment} view=${view} move=${review.moves[moment.move]} moment=${moment} number=${index + 1}
            current=${review.moves[moment.move].step === step} onJump=${onJump} />`)}</ol>`
      : review.judged && html`<p class="muted">${t("No move here made a difference.")}</p>`}
    ${isYou(view, seat) && moments.some(({ cause, move }) => cause === "error" && review.moves[move].grade !== "good")
      && html`<p><a href=${`#/puzzles/mistakes?game=${view.id}`}>${t("Practise your mistakes from this game")}</a></p>`}
  </section>`;
}

export function LuckAndPlay({ view, review }) {
  if (!review.judged) return null;
  const left = review.seats.some(({ forfeits }) => Math.abs(forfeits) >= 0.0005);
  return html`<section class="card"><h2>${t("Luck and play")}</h2>
    <table class="luck">
      <thead><tr><th>${t("Player")}</th><th>${tc("review", "Errors")}</th><th>${tc("review", "Gifts")}</th><th>${tc("review", "Luck")}</th>${left && html`<th>${tc("review", "Forfeits")}</th>`}</tr></thead>
      <tbody>${review.seats.map(({ seat, loss, gifts, luck, forfeits }) => html`<tr>
        <th scope="row"><${SeatName} view=${view} seat=${seat} /></th>
        ${[-loss, gifts, luck, ...(left ? [forfeits] : [])].map((change) => html`<td>${signedPoints(change)}</td>`)}
      </tr>`)}</tbody>
    </table>
    <small>${sentences(
      t("In percentage points of the chance of winning. Gifts are other players' errors."),
      t("Moves that did better than master's usual play are set against errors."),
      review.seats.some(({ start, loss }) => loss > start) && t("Errors can come to more than a player started with, when gifts and luck gave them more to lose."),
      left && t("Forfeits are from anyone leaving, or time being called."),
      t("All are estimates, and a move is judged only on what its player could see."),
    )}</small>
  </section>`;
}
