// Standing orders: which bids to call without waiting for you.
import { html } from "../core/ui.js";
import { bidWords, capital, faces } from "../core/words.js";
import { Die, FACES } from "../parts/dice.js";
import { Action, Form } from "../parts/forms.js";

/** `round` is the one on show, so an order cannot land on a hand that is yet to be seen. */
export function Orders({ view: { you, rules }, round, act }) {
  const standing = Object.entries(you.standing_order).map(([face, quantity]) => bidWords({ face: Number(face), quantity }));
  const biddable = FACES.filter((face) => face > 1 || rules.ones !== "wild" || round.palifico);
  async function save(fields) {
    const call_at = Object.fromEntries(Object.entries(fields).filter(([, quantity]) => quantity));
    await act("put", "/standing-order", { call_at, round: round.number });
  }
  return html`<details class="card">
    <summary>Standing order ${standing.length > 0 && html`<span class="tag gold">Set</span>`}</summary>
    <p class="muted">Call liar at once if the bid that reaches you is at least this high. It lasts for this round.</p>
    <${Form} key=${round.number} onSubmit=${save} submit="Save order" look="">
      <div class="thresholds">
        ${biddable.map((face) => html`<label><${Die} face=${face} />
          <input type="number" name=${face} min="1" max=${round.dice_in_play} aria-label=${capital(faces(face))}
            defaultValue=${you.standing_order[face] ?? ""} />
        </label>`)}
      </div>
    <//>
    <p role="status">${standing.length > 0 && `You will call at ${standing.join(", or ")}.`}</p>
    ${standing.length > 0 && html`<${Action} run=${() => act("delete", "/standing-order")}>Withdraw order<//>`}
  </details>`;
}
