// Standing orders: which bids to call without waiting for you.
import { oneOf, t, tc } from "../core/language.js";
import { html, useLayoutEffect, useRef } from "../core/ui.js";
import { bidWords, faces } from "../core/words.js";
import { Die } from "../parts/dice.js";
import { Action, Form, Trouble } from "../parts/forms.js";
import { guideTo } from "./guide.js";
import { useTurnError } from "./moves.js";
import { passerIn } from "./scene.js";

/** `round` is the one on show, so an order cannot land on a hand that is yet to be seen. */
export function Orders({ game, round, move }) {
  const { view, act } = game, { you } = view, { error, guard } = useTurnError(game);
  // An order answers only bids that arrive after it.
  const facing = you.legal?.call && passerIn(view.round) === null && view.round.bids.at(-1);
  const met = facing && !move.pending && facing.quantity >= you.standing_order[facing.face];
  const standing = Object.entries(you.standing_order).map(([face, quantity]) => bidWords({ face: Number(face), quantity }, view.rules));
  const biddable = guideTo(view, round).faces.filter((each) => each.biddable).map(({ face }) => face);
  // These go in a text box, because a number box drops the comma from 1,5 and sends 15.
  const quantities = Array.from({ length: round.dice_in_play }, (_, index) => index + 1);
  const boxes = useRef(), unset = standing.length === 0;
  useLayoutEffect(() => {
    if (unset) boxes.current.closest("form").reset();
  }, [unset]);
  async function save(fields) {
    const call_at = Object.fromEntries(Object.entries(fields).filter(([, quantity]) => quantity));
    await guard(() => act("put", "/standing-order", { call_at, round: round.number }));
  }
  return html`<details class="card">
    <summary>${t("Standing order")} ${standing.length > 0 && html`<span class="tag gold">${tc("standing order", "Set")}</span>`}</summary>
    <p class="muted">${t("Call liar at once if the bid that reaches you is at least this high. It lasts for this round.")}</p>
    ${view.rules.ones === "zhai" && html`<p class="muted">${t("An order treats pure and wild bids alike.")}</p>`}
    ${view.rules.passing !== "off" && html`<p class="muted">${t("An order never doubts a pass.")}</p>`}
    ${view.rules.callers !== "next" && html`<p class="muted">${t("An order never calls out of turn.")}</p>`}
    <${Form} key=${round.number} onSubmit=${save} submit=${t("Save order")} look="">
      <div class="thresholds" ref=${boxes}>
        ${biddable.map((face) => html`<label><${Die} face=${face} rules=${view.rules} />
          <input inputmode="numeric" autocomplete="off" name=${face} aria-label=${faces(face, view.rules)}
            pattern=${quantities.join("|")} title=${t("A whole number from 1 to {most}", { most: round.dice_in_play })}
            defaultValue=${you.standing_order[face] ?? ""} />
        </label>`)}
      </div>
    <//>
    <${Trouble} error=${error} />
    <p role="status">${standing.length > 0 && (you.legal
      ? t("This turn is still yours to play. Your order starts next turn, and calls at {bids}.", { bids: oneOf(standing) })
      : t("You will call at {bids}.", { bids: oneOf(standing) }))}</p>
    <div class="row">
      ${met && html`<button class="danger" onClick=${() => move.send({ type: "call" })}>${t("Call liar on {bid} now", { bid: bidWords(facing, view.rules) })}</button>`}
      ${standing.length > 0 && html`<${Action} run=${() => guard(() => act("delete", "/standing-order"))}>${t("Withdraw order")}<//>`}
    </div>
  </details>`;
}
