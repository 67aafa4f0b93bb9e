// Drawn dice, cups and padlocks. A screen reader gets their meaning as text from whoever uses them.
import { t, tc } from "../core/language.js";
import { classes, html } from "../core/ui.js";
import { bidWords, handWords, isStar } from "../core/words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const STAR = "20,5 23.5,15.1 34.3,15.4 25.7,21.9 28.8,32.1 20,26 11.2,32.1 14.3,21.9 5.7,15.4 16.5,15.1";

export const counts = (die, face, onesWild) => die === face || (onesWild && die === 1);

/** Face 0 is a die that you cannot see. */
export function Die({ face = 0, look, rules }) {
  return html`<svg class=${classes("die", `face-${face}`, look)} viewBox="0 0 40 40" aria-hidden="true">
    <rect class="edge" width="40" height="40" rx="9" />
    <rect class="top" x="1" y=".6" width="38" height="36.6" rx="8.4" />
    ${isStar(face, rules) ? html`<polygon points=${STAR} />` : PIPS[face].map((cell) => html`<circle cx=${10.5 + (cell % 3) * 9.5}
      cy=${9.5 + Math.floor(cell / 3) * 9.5} r=${face === 1 ? 5.6 : 3.7} />`)}
  </svg>`;
}

/** What is left of a hand once `shown` is taken from it. */
export const unshown = (dice, shown) => shown.reduce((left, face) => left.filter((_, index) => index !== left.indexOf(face)), dice);

/** With `counted`, the dice that it accepts stand out from the rest. Those of the dice that are `shown` come first.
 * With `labelFor(place)`, a tap on any other die works the control with that id. */
export function Hand({ dice, counted, shown = [], rules, labelFor }) {
  const rest = unshown(dice, shown);
  const draw = (face) => html`<${Die} face=${face} rules=${rules} look=${counted && (counted(face) ? "counted" : "idle")} />`;
  const label = shown.length ? t("Shown dice: {shown}; other dice: {dice}", { shown: handWords(shown, rules), dice: handWords(rest, rules) })
    : counted ? t("Dice: {dice}; {counted} counted", { dice: handWords(dice, rules), counted: dice.filter(counted).length })
    : t("Dice: {dice}", { dice: handWords(dice, rules) });
  return html`<span class="hand" role="img" aria-label=${label}>
    ${shown.map((face) => html`<${Die} face=${face} rules=${rules} look="open" />`)}
    ${rest.map((face, place) => (labelFor ? html`<label for=${labelFor(place)}>${draw(face)}</label>` : draw(face)))}
  </span>`;
}

export function Bid({ bid, rules }) {
  return html`<span class="bid" role="img" aria-label=${bidWords(bid, rules)}>
    <b>${bid.quantity}</b><span class="times">×</span><${Die} face=${bid.face} rules=${rules} />${bid.pure && bid.face !== 1 && html`<span class="pure">${tc("bid", "pure")}</span>`}
  </span>`;
}

export function Cup({ hue = 0 }) {
  return html`<svg class=${`cup hue-${hue}`} viewBox="0 0 64 64" aria-hidden="true">
    <ellipse cx="33" cy="56" rx="29" ry="7" fill="#0005" />
    <path class="leather" d="M16 9h32l8 43c0 10-48 10-48 0z" />
    <path d="M39 9h9l8 43c0 4-6 6-13 7z" fill="#0003" />
    <path d="M20 12h4l-4 45-5-2z" fill="#fff2" />
    <ellipse class="leather" cx="32" cy="9" rx="16" ry="5" />
    <ellipse cx="32" cy="9" rx="14" ry="3.8" fill="#fff3" />
    <path d="M9 47c4 8 42 8 46 0l1 5c0 10-48 10-48 0z" fill="#e0b455" />
    <path d="M15 18c7 5 27 5 34 0" fill="none" stroke="#f6e3b4" stroke-dasharray="2 2" />
  </svg>`;
}

export function Padlock() {
  return html`<svg class="padlock" viewBox="0 0 16 16" aria-hidden="true">
    <path d="M5 7V5a3 3 0 0 1 6 0v2" fill="none" stroke="currentColor" stroke-width="2" />
    <rect x="2.5" y="7" width="11" height="8" rx="2" fill="currentColor" />
  </svg>`;
}
