// A table's rules in full, in the server's own words.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { html } from "../core/ui.js";
import { duration, plural } from "../core/words.js";

let book;
export const useRuleBook = () => useLoad(async () => (book ??= await api.get("/rules")));

export const meaning = (option, value) => option.values.find((each) => each.value === value)?.description;

export function TableRules({ game }) {
  const options = useRuleBook().data?.options ?? [];
  const usual = options.filter((option) => option.default === game.rules[option.name]);
  const { turn_seconds, max_missed } = game.clock;
  return html`<ul class="rules">
    ${game.house_rules.map((rule) => html`<li><span class="tag gold">House rule</span> ${rule}</li>`)}
    ${usual.map((option) => html`<li>${meaning(option, option.default)}</li>`)}
    <li>Each turn lasts ${duration(turn_seconds)}. Missing ${plural(max_missed, "turn")} in a row forfeits the seat.</li>
    ${!game.allow_vacation && html`<li>A vacation does not pause the clock.</li>`}
  </ul>`;
}
