// A table's rules in full, in the server's own words.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { html } from "../core/ui.js";
import { VACATION_TURN_SECONDS, capital, duration, plural, ratedWords, vacationApplies } from "../core/words.js";
import { QUIET_TURN_SECONDS, bankAndLimit, clockRules, timeWasCalled } from "./clock-words.js";

let book;
export const useRuleBook = () => useLoad(() => (book ??= api.get("/rules").catch((error) => {
  book = null;
  throw error;
})));

export const meaning = (option, value) => option.values.find((each) => each.value === value)?.description;

export const conflictIn = ({ conflicts }, rules) =>
  conflicts.find(({ options }) => Object.entries(options).every(([name, values]) => values.includes(rules[name])));

/** The options in which `rules` differ from their preset. */
export function changesIn({ presets, options }, rules) {
  const preset = presets.find(({ name }) => name === rules.preset);
  return options.filter(({ name }) => rules[name] !== preset?.rules[name]);
}

/** The preset's name, which never stands alone where house rules change it. */
export function RulesName({ rules }) {
  const known = useRuleBook().data;
  if (!known) return "…";
  const name = capital(rules.preset), count = changesIn(known, rules).length;
  if (!count) return `${name} rules`;
  return count === 1 ? `${name} with 1 house rule` : `${name} with ${count} house rules`;
}

/** A table in a line and a few tags, for a row of a list. */
export function Terms({ game }) {
  const known = useRuleBook().data, changes = known ? changesIn(known, game.rules).length : 0;
  const pausable = !game.ended_at && game.clock.turn_seconds >= VACATION_TURN_SECONDS;
  const sleepless = !game.ended_at && game.clock.turn_seconds >= QUIET_TURN_SECONDS && !game.clock.quiet_hours;
  return html`<small>${capital(game.rules.preset)}${changes > 0 && ` with ${plural(changes, "house rule")}`} · ${duration(game.clock.turn_seconds)} a turn${bankAndLimit(game.clock)}</small>
    <span class="marks">
      <span class=${game.rated ? "tag rated" : "tag"}>${game.rated ? "Rated" : "Unrated"}</span>
      ${pausable && html`<span class="tag">${vacationApplies(game) ? "Vacations pause it" : "No vacations"}</span>`}
      ${sleepless && html`<span class="tag">No quiet hours</span>`}
      ${game.status === "waiting" && !game.allow_programs && html`<span class="tag">No programs</span>`}
      ${timeWasCalled(game) && html`<span class="tag">Time called</span>`}
    </span>`;
}

export function TableRules({ game }) {
  const known = useRuleBook().data, { rules, house_rules: differences } = game;
  const usual = known?.options.filter((option) => option.default === rules[option.name]) ?? [];
  const own = known ? changesIn(known, rules).map((option) => meaning(option, rules[option.name])) : [];
  // A house rule may also put one of the preset's options back to classic.
  const listed = [...new Set([...differences, ...own])];
  return html`<p><strong><${RulesName} rules=${rules} /></strong></p>
  ${listed.length > 0 && html`${differences.length > 0 && html`<p>This is what differs from the classic game:</p>`}
    <ul class="rules differences">
      ${listed.map((rule) => html`<li>${own.includes(rule) && html`<span class="tag gold">House rule</span> `}${rule}</li>`)}
    </ul>`}
  <ul class="rules">
    ${clockRules(game).map((rule) => html`<li>${rule}</li>`)}
    ${!game.allow_programs && html`<li>Programs may not play.</li>`}
    <li>${ratedWords(game)}</li>
  </ul>
  <details class="usual"><summary>${listed.length ? "Rules that are as in classic" : "The classic game in full"}</summary>
    <ul class="rules">${usual.map((option) => html`<li>${meaning(option, option.default)}</li>`)}</ul>
  </details>`;
}
