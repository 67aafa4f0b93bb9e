// Choosing a move. It offers what `you.legal` lists, and nothing else.
import { html, useLayoutEffect, useRef, useState } from "../core/ui.js";
import { bidWords, capital, faces } from "../core/words.js";
import { Die, Padlock } from "../parts/dice.js";
import { guideTo } from "./guide.js";

/** While a move is `pending`, only that move is on offer. */
export function Picker({ view, pending, onMove, oddsOf, suggested }) {
  const { legal } = view.you, { locked_face, bids } = view.round;
  const [chosen, setWish] = useState({ face: bids.at(-1)?.face, quantity: 0 });
  const wish = pending?.type === "bid" ? pending : chosen;
  const barred = (type) => Boolean(pending) && pending.type !== type;
  const offer = (move) => barred(move.type) || onMove(move);
  const range = legal.bids.find(({ face }) => face === wish.face) ?? legal.bids[0];
  const within = ({ min, max }, wanted = quantity) => Math.min(max, Math.max(min, wanted));
  const quantity = range && within(range, wish.quantity);
  const step = (by) => pending || setWish({ face: range.face, quantity: quantity + by });
  const form = useRef();
  const odds = (move) => oddsOf && html` <span class="odds">${oddsOf(move)}</span>`;
  function oddsOnFace(face) {
    const span = oddsOf && legal.bids.find((each) => each.face === face);
    return span && html`<span class="odds"><b>${within(span)}×</b> ${oddsOf({ type: "bid", quantity: within(span), face })}</span>`;
  }

  useLayoutEffect(() => {
    if (suggested?.type === "bid") setWish(suggested);
  }, [suggested]);

  // The button that had the focus has just gone, so a keyboard would be left at the top of the page.
  useLayoutEffect(() => {
    if (!document.activeElement.matches("body, main")) return;
    (form.current.querySelector("input:checked") ?? form.current).focus({ preventScroll: true });
  }, []);

  function bid(event) {
    event.preventDefault();
    offer({ type: "bid", quantity, face: range.face });
  }

  function stepByKey(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const by = { ArrowUp: 1, "+": 1, ArrowDown: -1, "-": -1 }[event.key];
    if (!by || !range || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(by);
  }

  return html`<form class="picker" ref=${form} tabindex="-1" onSubmit=${bid} onKeyDown=${stepByKey} aria-label="Your move">
    ${range ? html`
      <div class="stepper" role="group" aria-label="Quantity">
        <button type="button" aria-label="Fewer" aria-disabled=${Boolean(pending) || quantity === range.min} onClick=${() => step(-1)}>−</button>
        <output>${quantity}</output>
        <button type="button" aria-label="More" aria-disabled=${Boolean(pending) || quantity === range.max} onClick=${() => step(1)}>+</button>
      </div>
      <div class="faces" role="radiogroup" aria-label="Face">
        ${guideTo(view, view.round).faces.map(({ face }) => html`<label>
          <input type="radio" name="face" aria-label=${capital(faces(face))} checked=${face === range.face}
            disabled=${pending ? face !== range.face : !legal.bids.some((each) => each.face === face)}
            onChange=${() => setWish({ quantity, face })} />
          <${Die} face=${face} />${face === locked_face && html`<${Padlock} />`}${oddsOnFace(face)}
        </label>`)}
      </div>
      <button class="primary raise" aria-disabled=${barred("bid")}>Bid ${bidWords({ quantity, face: range.face })}${odds({ type: "bid", quantity, face: range.face })}</button>`
    : html`<p class="muted">No higher bid is left.</p>`}
    <div class="calls">
      ${legal.call && html`<button type="button" class="danger" aria-disabled=${barred("call")} onClick=${() => offer({ type: "call" })}>Liar!${odds({ type: "call" })}</button>`}
      ${legal.exact && html`<button type="button" aria-disabled=${barred("exact")} onClick=${() => offer({ type: "exact" })}>Exact${odds({ type: "exact" })}</button>`}
    </div>
  </form>`;
}
