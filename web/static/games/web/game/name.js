// A name in a tight space. It gives way in the middle, since similar names differ at their ends.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { Label } from "../parts/label.js";

const TAIL = 3;
const letters = new Intl.Segmenter();

export function Name({ player: { username, kind } }) {
  const parts = Array.from(letters.segment(username), ({ segment }) => segment);
  if (kind === "bot" || parts.length <= 2 * TAIL) return html`<bdi class="name">${username}</bdi>`;
  return html`<bdi class="name squeezed"><span>${parts.slice(0, -TAIL).join("")}</span>${parts.slice(-TAIL).join("")}</bdi>`;
}

export const NameLink = ({ player }) => html`<a class="name-link" href=${`#/players/${player.id}`}
  title=${player.username} aria-label=${player.username}><${Name} player=${player} /></a><${Label} player=${player} />`;

export const SeatName = ({ view, seat }) =>
  seat === view.you?.seat ? html`<bdi class="name">${t("You")}</bdi>` : html`<${Name} player=${view.seats[seat].player} />`;
