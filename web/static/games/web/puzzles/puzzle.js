// One puzzle: the position, the table's own controls, and then the result.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { html, useState } from "../core/ui.js";
import { diceCount, sentences, stakeCount } from "../core/words.js";
import { guideTo } from "../game/guide.js";
import { Picker } from "../game/picker.js";
import { Bid, Die, Hand } from "../parts/dice.js";
import { Trouble } from "../parts/forms.js";
import { RulesName } from "../parts/rules.js";
import { Result } from "./result.js";

/** As much of a game's view as the picker reads. */
function asGame({ rules, guide, seat, dice, legal, bids, ones_wild, locked_face }) {
  return { rules, guide, you: { seat, dice, legal }, round: { bids, ones_wild, locked_face } };
}

function Position({ puzzle }) {
  const { rules, seat, dice, dice_counts, lives, bids } = puzzle, seats = [...dice_counts.keys()];
  // From the seat after the player's, which is the order of play.
  const rivals = [...seats.slice(seat + 1), ...seats.slice(0, seat)].filter((each) => dice_counts[each]);
  const nameOf = (each) => (each === seat ? t("You") : rivals.length > 1 ? t("Rival {number}", { number: rivals.indexOf(each) + 1 }) : t("Rival"));
  const name = (each) => html`<span>${nameOf(each)}${lives && html`<small>${stakeCount(rules, lives[each])}</small>`}</span>`;
  return html`<section class="position">
    <ul class="rivals">${rivals.map((each) => html`<li>${name(each)}
      <span class="hand" role="img" aria-label=${diceCount(dice_counts[each])}>${Array.from({ length: dice_counts[each] }, () => html`<${Die} />`)}</span>
    </li>`)}</ul>
    <ol class="said" aria-label=${t("Bids this round")}>
      ${bids.map((bid) => html`<li><small>${nameOf(bid.seat)}</small><${Bid} bid=${bid} rules=${rules} /></li>`)}
    </ol>
    <p class="own">${name(seat)}<${Hand} dice=${dice} rules=${rules} /></p>
    <p class="terms">${sentences(
      t("Dice in play: {total}.", { total: dice_counts.reduce((sum, count) => sum + count) }),
      guideTo(puzzle, puzzle).caption,
    )}</p>
  </section>`;
}

export function Puzzle({ puzzle, onFigures, onNext }) {
  const attempt = useAction(), [move, setMove] = useState(null), result = attempt.result ?? puzzle.result;
  // After an answer that was lost, only the same move is on offer, since it may have counted.
  const pending = attempt.busy || attempt.error?.unanswered ? move : null;
  const send = (chosen) => attempt.run(async () => {
    setMove(chosen);
    const answer = await api.post(`/puzzles/${puzzle.id}/attempts`, chosen);
    onFigures(answer.puzzles);
    return answer;
  });
  return html`
    <${Position} puzzle=${puzzle} />
    ${result ? html`<${Result} puzzle=${puzzle} result=${result} fresh=${Boolean(attempt.result)} onNext=${onNext} />` : html`
      <section class="card controls mine">
        <h2>${t("What is your best move?")}</h2>
        <${Picker} view=${asGame(puzzle)} pending=${pending} onMove=${send} />
        <${Trouble} error=${attempt.error} />
        ${attempt.error?.code === "not_found" && html`<button onClick=${onNext}>${t("Next puzzle")}</button>`}
      </section>`}
    <section class="card">
      <p><strong><${RulesName} rules=${puzzle.rules} /></strong> · <a href="#/help">${t("How to play")}</a></p>
      <ul class="rules">${puzzle.house_rules.map((rule) => html`<li>${rule}</li>`)}</ul>
      <small>${t("Only your first attempt counts. Any move that is about as good as the best solves the puzzle.")}</small>
    </section>`;
}
