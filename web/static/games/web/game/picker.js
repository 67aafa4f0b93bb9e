// Choosing a move. It offers what `you.legal` lists, and nothing else.
import { t, tc } from "../core/language.js";
import { html, useLayoutEffect, useRef, useState } from "../core/ui.js";
import { bidWords, faces } from "../core/words.js";
import { Die, Padlock } from "../parts/dice.js";
import { DirectionChoice, PureSwitch, ShowChoice, hiddenDice, placesOf, waysRound } from "./bid-extras.js";
import { guideTo } from "./guide.js";
import { useUnsettled } from "./out-of-turn.js";
import { PASS_CLAIM } from "./reasons.js";
import { passerIn } from "./scene.js";

/** While a move is `pending`, only that move is on offer. While the table is `unsettled`, none is. */
export function Picker({ view, pending, onMove, oddsOf, suggested }) {
  const { legal } = view.you, { rules } = view, { locked_face, bids } = view.round;
  const [chosen, setChosen] = useState({ face: bids.at(-1)?.face, quantity: 0, pure: bids.at(-1)?.pure });
  const setWish = (change) => setChosen((last) => ({ ...last, ...change }));
  const [showing, setShowing] = useState([]), hidden = hiddenDice(view);
  const unsettled = useUnsettled(view);
  const wish = pending?.type === "bid" ? pending : chosen;
  const barred = (type) => unsettled || (Boolean(pending) && pending.type !== type);
  const offer = (move) => barred(move.type) || onMove(move);
  const mayBePure = legal.pure_bids.length > 0, mayBeWild = legal.bids.some(({ face }) => face !== 1);
  const pure = mayBePure && (Boolean(wish.pure) || !mayBeWild), ranges = pure ? legal.pure_bids : legal.bids;
  const range = ranges.find(({ face }) => face === wish.face) ?? ranges[0];
  const claim = (quantity, face) => ({ type: "bid", quantity, face, ...(pure && { pure }) });
  const ways = waysRound(view), direction = wish.direction ?? "up", doubting = passerIn(view.round) !== null;
  const shown = pending ? placesOf(pending.show, hidden) : showing;
  const within = ({ min, max }, wanted = quantity) => Math.min(max, Math.max(min, wanted));
  const quantity = range && within(range, wish.quantity);
  const words = range && bidWords(claim(quantity, range.face), rules);
  const step = (by) => pending || setWish({ face: range.face, quantity: quantity + by });
  const form = useRef();
  const odds = (move) => oddsOf && html` <span class="odds">${oddsOf(move)}</span>`;
  function oddsOnFace(face) {
    const span = oddsOf && ranges.find((each) => each.face === face);
    return span && html`<span class="odds"><b>${within(span)}×</b> ${oddsOf(claim(within(span), face))}</span>`;
  }

  useLayoutEffect(() => {
    if (suggested?.type !== "bid") return;
    setChosen(suggested);
    setShowing(placesOf(suggested.show, hidden));
  }, [suggested]);

  // The button that had the focus has just gone, so a keyboard would be left at the top of the page.
  useLayoutEffect(() => {
    if (!document.activeElement.matches("body, main")) return;
    (form.current.querySelector(".faces input:checked") ?? form.current).focus({ preventScroll: true });
  }, []);

  function bid(event) {
    event.preventDefault();
    offer({
      ...claim(quantity, range.face),
      ...(ways && { direction }),
      ...(shown.length > 0 && { show: shown.map((place) => hidden[place]) }),
    });
  }

  function stepByKey(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const by = { ArrowUp: 1, "+": 1, ArrowDown: -1, "-": -1 }[event.key];
    if (!by || !range || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(by);
  }

  return html`<form class="picker" ref=${form} tabindex="-1" onSubmit=${bid} onKeyDown=${stepByKey} aria-label=${t("Your move")}>
    ${range ? html`
      <div class="stepper" role="group" aria-label=${t("Quantity")}>
        <button type="button" aria-label=${tc("quantity", "Fewer")} aria-disabled=${Boolean(pending) || quantity === range.min} onClick=${() => step(-1)}>−</button>
        <output>${quantity}</output>
        <button type="button" aria-label=${tc("quantity", "More")} aria-disabled=${Boolean(pending) || quantity === range.max} onClick=${() => step(1)}>+</button>
      </div>
      <div class="faces" role="radiogroup" aria-label=${t("Face")}>
        ${guideTo(view, view.round).faces.map(({ face }) => html`<label>
          <input type="radio" name="face" aria-label=${faces(face, rules)} checked=${face === range.face}
            disabled=${pending ? face !== range.face : !ranges.some((each) => each.face === face)}
            onChange=${() => setWish({ quantity, face })} />
          <${Die} face=${face} rules=${rules} />${face === locked_face && html`<${Padlock} />`}${oddsOnFace(face)}
        </label>`)}
      </div>
      ${mayBePure && html`<${PureSwitch} pure=${pure} onOnes=${range.face === 1} fixed=${Boolean(pending) || !mayBeWild}
        onChange=${(on) => setWish({ pure: on })} />`}
      ${ways && html`<${DirectionChoice} view=${view} ways=${ways} direction=${direction} fixed=${Boolean(pending)}
        onChange=${(way) => setWish({ direction: way })} />`}
      ${legal.show && html`<${ShowChoice} rules=${rules} hidden=${hidden} chosen=${shown} fixed=${Boolean(pending)} onChange=${setShowing} />`}
      <button class="primary raise" aria-disabled=${barred("bid")}>${shown.length ? t("Bid {bid} and roll", { bid: words }) : t("Bid {bid}", { bid: words })}${odds(claim(quantity, range.face))}</button>`
    : html`<p class="muted">${t("No higher bid is left.")}</p>`}
    <div class="calls">
      ${legal.call && html`<button type="button" class="danger" aria-disabled=${barred("call")} onClick=${() => offer({ type: "call" })}>${doubting ? t("Doubt the pass") : t("Liar!")}${odds({ type: "call" })}</button>`}
      ${legal.exact && html`<button type="button" aria-disabled=${barred("exact")} onClick=${() => offer({ type: "exact" })}>${tc("move", "Exact")}${odds({ type: "exact" })}</button>`}
      ${legal.pass && html`<button type="button" aria-disabled=${barred("pass")} onClick=${() => offer({ type: "pass" })}>${t("Pass (paso)")}${odds({ type: "pass" })}</button>`}
    </div>
    ${(legal.pass || doubting) && html`<small class="whole">${PASS_CLAIM}</small>`}
  </form>`;
}
