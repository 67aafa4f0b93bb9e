// What master makes of one move.
import { t } from "../core/language.js";
import { classes, html } from "../core/ui.js";
import { gradeWords, moveName, percent, sameMove, tellChances, tellMove } from "./words.js";

const MOST_SHOWN = 4;

export const Grade = ({ grade }) => html`<span class=${`tag grade ${grade}`}>${gradeWords(grade)}</span>`;

export function AdviceList({ advice, made, rules, doubting }) {
  if (!advice.length) return null;
  const shown = advice.filter(({ move }, rank) => rank < MOST_SHOWN || (made && sameMove(move, made)));
  const row = (name, probability, chosen) => html`<li class=${classes(chosen && "made")}>
    <span>${name}</span><span class="bar"><span style=${{ width: `${100 * probability}%` }}></span></span><span>${percent(probability)}</span>
  </li>`;
  return html`<ul class="advice" aria-label=${t("How often master makes each move")}>
    ${shown.map(({ move, probability }) => row(moveName(move, rules, doubting), probability, made && sameMove(move, made)))}
    ${shown.length < advice.length && row(t("Other moves"), 1 - shown.reduce((sum, each) => sum + each.probability, 0))}
  </ul>`;
}

export function Verdict({ view, move }) {
  return html`<div class=${classes(move && "card", "verdict")} aria-live="polite">${move && html`
    <p>${move.grade ? html`<${Grade} grade=${move.grade} />` : html`<span class="tag">${t("Not judged")}</span>`}${" "}
      ${tellMove(view, move)} <strong>${tellChances(view, move)}</strong></p>
    <${AdviceList} advice=${move.advice} made=${move.move} rules=${view.rules} doubting=${move.doubts_pass} />`}
  </div>`;
}
