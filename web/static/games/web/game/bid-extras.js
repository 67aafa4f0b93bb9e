// What may go with a bid at some tables: making it pure, the direction of play, and dice to show.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { isStar } from "../core/words.js";
import { Die, unshown } from "../parts/dice.js";
import { Name } from "./name.js";
import { seatAfter, showingsOf } from "./scene.js";

export function PureSwitch({ pure, onOnes, fixed, onChange }) {
  const meaning = onOnes ? t("A bid on ones is always pure.") : pure ? t("Ones do not count.") : t("Off, so ones are wild.");
  return html`<label class="check pure-switch">
    <input type="checkbox" role="switch" checked=${pure || onOnes} disabled=${fixed || onOnes} onChange=${({ target }) => onChange(target.checked)} />
    ${t("Pure (zhai)")} <small>${meaning}</small>
  </label>`;
}

/** Who would be next in each direction, or null if there is nothing to choose. */
export function waysRound({ seats, you }) {
  if (!you.legal.direction) return null;
  const up = seatAfter(seats, you.seat, "up"), down = seatAfter(seats, you.seat, "down");
  return up === down ? null : { up, down };
}

export function DirectionChoice({ view, ways, direction, fixed, onChange }) {
  return html`<div class="ways" role="radiogroup" aria-label=${t("Who goes next")}>
    <span aria-hidden="true">${t("Who goes next")}</span>
    ${Object.entries(ways).map(([way, seat]) => html`<label>
      <input type="radio" name="direction" aria-label=${view.seats[seat].player.username} checked=${way === direction}
        disabled=${fixed} onChange=${() => onChange(way)} />
      <${Name} player=${view.seats[seat].player} />
    </label>`)}
  </div>`;
}

export const hiddenDice = ({ you, round }) => unshown(you.dice, showingsOf(round, you.seat).flat());

/** Where these faces lie among the hidden dice. */
export function placesOf(faces, hidden) {
  const places = [];
  for (const face of faces ?? []) places.push(hidden.findIndex((die, place) => die === face && !places.includes(place)));
  return places;
}

/** The id of the box that shows a hidden die. The same die on the felt is its label, so either can be tapped. */
export const showBox = (place) => `show-${place}`;

/** `chosen` holds places among the `hidden` dice, one of which must stay hidden. */
export function ShowChoice({ rules, hidden, chosen, fixed, onChange }) {
  const full = chosen.length === hidden.length - 1;
  const toggle = (place) => onChange(chosen.includes(place) ? chosen.filter((each) => each !== place) : [...chosen, place]);
  return html`<div class="showing" role="group" aria-label=${t("Dice to show with this bid")}>
    <span aria-live="polite">${full ? t("One die must stay hidden, and is rolled again.")
      : chosen.length ? t("Your bid shows these and rolls the rest.")
      : t("Tap dice to show them and roll the rest.")}</span>
    <div>${hidden.map((face, place) => html`<label>
      <input type="checkbox" id=${showBox(place)} aria-label=${isStar(face, rules) ? t("Show a star") : t("Show a {face}", { face })} checked=${chosen.includes(place)}
        disabled=${fixed || (full && !chosen.includes(place))} onChange=${() => toggle(place)} />
      <${Die} face=${face} rules=${rules} look=${chosen.includes(place) && "open"} />
    </label>`)}</div>
  </div>`;
}
