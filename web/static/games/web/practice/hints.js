// The move picker against bots alone, with a hint and the odds of each bid on request.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";
import { bidWords, sentences } from "../core/words.js";
import { Picker } from "../game/picker.js";
import { Check } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { AdviceList } from "../review/verdict.js";
import { masterDoes, percent } from "../review/words.js";

const listedIn = (hint, { quantity, face, pure }) =>
  (pure ? hint.pure_bids : hint.bids).find((bid) => bid.quantity === quantity && bid.face === face);

function oddsIn(hint) {
  return (move) => {
    const odds = move.type === "bid" ? listedIn(hint, move)?.odds : { call: hint.call_odds, exact: hint.exact_odds, pass: hint.pass_odds }[move.type];
    return typeof odds === "number" ? percent(odds) : null;
  };
}

function tellHint({ you, round, rules }, hint, doubting) {
  const standing = round.bids.at(-1), bid = standing && bidWords(standing, rules), best = hint.advice[0]?.move;
  const { odds, reroll } = (best?.type === "bid" && listedIn(hint, best)) || {};
  return sentences(
    standing && (you.blind
      ? t("With no dice seen, {bid} is true {chance} of the time.", { bid, chance: percent(hint.odds) })
      : t("Given your hand, {bid} is true {chance} of the time.", { bid, chance: percent(hint.odds) })),
    doubting && t("A fair roll falls short of a pass {chance} of the time.", { chance: percent(hint.call_odds) }),
    masterDoes(hint.advice, standing, rules, doubting),
    reroll?.odds > odds && t("If you show the dice that match and roll the rest again, {bid} is true {chance} of the time.", { bid: bidWords(best, rules), chance: percent(reroll.odds) }),
  );
}

/** It lasts for one turn. */
export function PracticePicker({ view, guided, pending, ...picker }) {
  const [asked, setAsked] = useState(false), [showOdds, setShowOdds] = useState(guided || recall("odds") === true);
  const wanted = asked || showOdds;
  const source = useLoad(async () => wanted && api.get(`/games/${view.id}/hint`), [wanted]);
  const hint = source.data?.turn === view.turn.number && source.data;
  const doubting = view.round.passes?.at(-1)?.after === view.round.bids.length;
  function toggle({ target }) {
    remember("odds", target.checked);
    setShowOdds(target.checked);
  }
  // The hint opens above the picker, where the table makes room for it, so its button stays under the thumb.
  return html`<div class="verdict" tabindex=${asked ? 0 : undefined} aria-live="polite">${asked && hint && html`
      <p>${tellHint(view, hint, doubting)}</p>
      <${AdviceList} advice=${hint.advice} rules=${view.rules} doubting=${doubting} />`}
    </div>
    ${!pending && (source.error || (asked && !hint)) && html`<${Pending} source=${source} />`}
    <${Picker} view=${view} pending=${pending} ...${picker}
      oddsOf=${showOdds && (hint ? oddsIn(hint) : () => "…")} suggested=${asked && hint && hint.advice[0]?.move} />
    <div class="row practice">
      <button aria-expanded=${asked} onClick=${() => setAsked(!asked)}>${t("Hint")}</button>
      <${Check} label=${t("Show odds")} checked=${showOdds} onChange=${toggle} />
      ${showOdds && html`<small class="grow">${t("The chance that each move is right, going by your hand alone.")}</small>`}
    </div>`;
}
