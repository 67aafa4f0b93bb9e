// What a move in a puzzle came to, and where to go next.
import { t } from "../core/language.js";
import { gamePath } from "../core/route.js";
import { html, useLayoutEffect, useRef } from "../core/ui.js";
import { date, sentences } from "../core/words.js";
import { AdviceList } from "../review/verdict.js";
import { fromAndTo, moveName, percent, sameMove } from "../review/words.js";

function cost(result) {
  if (result.loss < 0.001) return t("Your chance of winning the game was {chance}.", { chance: percent(result.chance_after) });
  return t("It took your chance of winning the game from {before} to {after}.", fromAndTo(result));
}

export function Result({ puzzle, result, fresh, onNext }) {
  const { rules } = puzzle, card = useRef();
  const others = result.solutions.filter((move) => !result.advice.some((each) => sameMove(each.move, move)));
  // The button that had the focus has just gone.
  useLayoutEffect(() => {
    if (fresh) card.current.focus();
  }, []);
  return html`<section class="card outcome" ref=${card} tabindex="-1">
    <h2 class=${result.solved ? "good" : "failed"}>${result.solved ? t("Solved!") : t("There was a better move")}</h2>
    <p><span class="tag">${moveName(result.move, rules)}</span> ${sentences(result.why, cost(result))}</p>
    ${result.counted === false && html`<p class="muted">${t("You had already tried this puzzle, and only that attempt counts.")}</p>`}
    <h3>${t("What master does here")}</h3>
    <${AdviceList} advice=${result.advice} made=${result.move} rules=${rules} />
    ${others.length > 0 && html`<p class="row also"><span class="muted">${t("About as good:")}</span>
      ${others.map((move) => html`<span class="tag">${moveName(move, rules)}</span>`)}</p>`}
    <div class="row">
      ${puzzle.day ? html`<a class="button primary" href="#/puzzles/next">${t("Try a puzzle at your level")}</a>`
        : html`<button class="primary" onClick=${onNext}>${t("Next puzzle")}</button>`}
      ${puzzle.game_id && html`<a href=${`#${gamePath(puzzle.game_id, null, "/replay")}`}>${t("See that game")}</a>`}
    </div>
    ${puzzle.day && html`<small>${t("Next daily puzzle: {time}", { time: date(puzzle.ends_at) })}</small>`}
  </section>`;
}
