// The choices that making a table and queueing for one have in common.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { Check } from "./forms.js";

export const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => [from + index, from + index]);

export const NoPrograms = (props) => html`<${Check} ...${props} name="barred" label=${t("No programs")} hint=${t("Keeps out accounts that have said that a program plays them.")} />`;
