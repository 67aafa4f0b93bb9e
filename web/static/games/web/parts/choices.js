// The choices that making a table and queueing for one have in common.
import { html } from "../core/ui.js";
import { Check, Select } from "./forms.js";

export const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => [from + index, from + index]);

export function Preset({ book, ...props }) {
  return html`<${Select} label="Rules" options=${book.presets.map(({ name, label }) => [name, label])}
    hint=${book.presets.find(({ name }) => name === props.value).description} ...${props} />`;
}

export const NoPrograms = (props) => html`<${Check} ...${props} name="barred" label="No programs" hint="Keeps out accounts that have said that a program plays them." />`;
