// The choices that making a table and queueing for one have in common.
import { html } from "../core/ui.js";
import { capital, duration } from "../core/words.js";
import { Select } from "./forms.js";

const TURN_SECONDS = [15, 30, 60, 120, 300, 3600, 43200, 86400, 259200, 604800, 1209600];

export const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => [from + index, from + index]);

export const TurnLength = (props) =>
  html`<${Select} label="Time for each turn" options=${TURN_SECONDS.map((each) => [each, duration(each)])} ...${props} />`;

export function Preset({ book, ...props }) {
  return html`<${Select} label="Rules" options=${book.presets.map(({ name }) => [name, capital(name)])}
    hint=${book.presets.find(({ name }) => name === props.value).description} ...${props} />`;
}
