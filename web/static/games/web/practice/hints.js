// The move picker against bots alone, with a hint and the odds of each bid on request.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";
import { bidWords } from "../core/words.js";
import { Picker } from "../game/picker.js";
import { Check } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { AdviceList } from "../review/verdict.js";
import { masterDoes, percent } from "../review/words.js";

function oddsIn(hint) {
  return ({ type, quantity, face }) => {
    if (type === "bid") return percent(hint.bids.find((bid) => bid.quantity === quantity && bid.face === face).odds);
    return percent(type === "call" ? 1 - hint.odds : hint.exact_odds);
  };
}

/** It lasts for one turn. */
export function PracticePicker({ view, guided, pending, onMove }) {
  const [asked, setAsked] = useState(false), [showOdds, setShowOdds] = useState(guided || recall("odds") === true);
  const wanted = asked || showOdds;
  const source = useLoad(async () => wanted && api.get(`/games/${view.id}/hint`), [wanted]);
  const hint = source.data?.turn === view.turn.number && source.data, standing = view.round.bids.at(-1);
  function toggle({ target }) {
    remember("odds", target.checked);
    setShowOdds(target.checked);
  }
  // The hint opens above the picker, where the table makes room for it, so its button stays under the thumb.
  return html`<div class="verdict" tabindex=${asked ? 0 : undefined} aria-live="polite">${asked && hint && html`
      <p>${standing && `Given your hand, ${bidWords(standing)} is true ${percent(hint.odds)} of the time. `}${masterDoes(hint.advice, standing)}</p>
      <${AdviceList} advice=${hint.advice} />`}
    </div>
    ${!pending && (source.error || (asked && !hint)) && html`<${Pending} source=${source} />`}
    <${Picker} view=${view} pending=${pending} onMove=${onMove}
      oddsOf=${showOdds && (hint ? oddsIn(hint) : () => "…")} suggested=${asked && hint && hint.advice[0].move} />
    <div class="row practice">
      <button aria-expanded=${asked} onClick=${() => setAsked(!asked)}>Hint</button>
      <${Check} label="Show odds" checked=${showOdds} onChange=${toggle} />
      ${showOdds && html`<small class="grow">The chance that each move is right, going by your hand alone.</small>`}
    </div>`;
}
