// Choosing a move. It offers what `you.legal` lists, and nothing else.
import { html, useLayoutEffect, useRef, useState } from "../core/ui.js";
import { bidWords, capital, faces } from "../core/words.js";
import { Die, FACES, Padlock } from "../parts/dice.js";

export function Picker({ view, busy, onMove }) {
  const { legal } = view.you, { locked_face, bids } = view.round;
  const [wish, setWish] = useState({ face: bids.at(-1)?.face, quantity: 0 });
  const range = legal.bids.find(({ face }) => face === wish.face) ?? legal.bids[0];
  const quantity = range && Math.min(range.max, Math.max(range.min, wish.quantity));
  const step = (by) => setWish({ face: range.face, quantity: quantity + by });
  const form = useRef();

  // The button that had the focus has just gone, so a keyboard would be left at the top of the page.
  useLayoutEffect(() => {
    if (!document.activeElement.matches("body, main")) return;
    (form.current.querySelector("input:checked") ?? form.current).focus({ preventScroll: true });
  }, []);

  function bid(event) {
    event.preventDefault();
    onMove({ type: "bid", quantity, face: range.face });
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
        <button type="button" aria-label="Fewer" aria-disabled=${quantity === range.min} onClick=${() => step(-1)}>−</button>
        <output>${quantity}</output>
        <button type="button" aria-label="More" aria-disabled=${quantity === range.max} onClick=${() => step(1)}>+</button>
      </div>
      <div class="faces" role="radiogroup" aria-label="Face">
        ${FACES.map((face) => html`<label>
          <input type="radio" name="face" aria-label=${capital(faces(face))} checked=${face === range.face}
            disabled=${!legal.bids.some((each) => each.face === face)} onChange=${() => setWish({ ...wish, face })} />
          <${Die} face=${face} />${face === locked_face && html`<${Padlock} />`}
        </label>`)}
      </div>
      <button class="primary raise" aria-disabled=${busy}>Bid ${bidWords({ quantity, face: range.face })}</button>`
    : html`<p class="muted">No higher bid is left.</p>`}
    <div class="calls">
      ${legal.call && html`<button type="button" class="danger" aria-disabled=${busy} onClick=${() => onMove({ type: "call" })}>Liar!</button>`}
      ${legal.exact && html`<button type="button" aria-disabled=${busy} onClick=${() => onMove({ type: "exact" })}>Exact</button>`}
    </div>
  </form>`;
}
