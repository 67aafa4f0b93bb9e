// A table's rules in full, in the server's own words.
import { api } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { html } from "../core/ui.js";
import { VACATION_TURN_SECONDS, ratedWords, vacationApplies } from "../core/words.js";
import { QUIET_TURN_SECONDS, bankAndLimit, clockRules, perTurn, timeWasCalled } from "./clock-words.js";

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

export const presetLabel = (book, preset) => book?.presets.find(({ name }) => name === preset)?.label ?? "…";

const withHouseRules = (preset, count) => tn("{preset} with {count} house rule", "{preset} with {count} house rules", { preset, count });

/** The preset's name, which never stands alone where house rules change it. */
export function RulesName({ rules }) {
  const known = useRuleBook().data;
  if (!known) return "…";
  const preset = presetLabel(known, rules.preset), count = changesIn(known, rules).length;
  return count ? withHouseRules(preset, count) : t("{preset} rules", { preset });
}

/** A table in a line and a few tags, for a row of a list. */
export function Terms({ game }) {
  const known = useRuleBook().data, changes = known ? changesIn(known, game.rules).length : 0;
  const pausable = !game.ended_at && game.clock.turn_seconds >= VACATION_TURN_SECONDS;
  const sleepless = !game.ended_at && game.clock.turn_seconds >= QUIET_TURN_SECONDS && !game.clock.quiet_hours;
  const preset = presetLabel(known, game.rules.preset);
  return html`<small>${changes > 0 ? withHouseRules(preset, changes) : preset} · ${perTurn(game.clock.turn_seconds)}${bankAndLimit(game.clock)}</small>
    <span class="marks">
      <span class=${game.rated ? "tag rated" : "tag"}>${game.rated ? t("Rated") : t("Unrated")}</span>
      ${pausable && html`<span class="tag">${vacationApplies(game) ? t("Vacations pause it") : t("No vacations")}</span>`}
      ${sleepless && html`<span class="tag">${t("No quiet hours")}</span>`}
      ${game.status === "waiting" && !game.allow_programs && html`<span class="tag">${t("No programs")}</span>`}
      ${timeWasCalled(game) && html`<span class="tag">${t("Time called")}</span>`}
    </span>`;
}

export function TableRules({ game }) {
  const known = useRuleBook().data, { rules, house_rules: differences } = game;
  const usual = known?.options.filter((option) => option.default === rules[option.name]) ?? [];
  // The table's own words allow for its other rules, and come in the options' order.
  const unusual = known?.options.filter((option) => !usual.includes(option)) ?? [];
  const own = known ? changesIn(known, rules).map((option) => differences[unusual.indexOf(option)] ?? meaning(option, option.default)) : [];
  // A house rule may also put one of the preset's options back to classic.
  const listed = [...new Set([...differences, ...own])];
  return html`<p><strong><${RulesName} rules=${rules} /></strong></p>
  ${listed.length > 0 && html`${differences.length > 0 && html`<p>${t("This is what differs from the classic game:")}</p>`}
    <ul class="rules differences">
      ${listed.map((rule) => html`<li>${own.includes(rule) && html`<span class="tag gold">${t("House rule")}</span> `}${rule}</li>`)}
    </ul>`}
  <ul class="rules">
    ${clockRules(game).map((rule) => html`<li>${rule}</li>`)}
    ${!game.allow_programs && html`<li>${t("Programs may not play.")}</li>`}
    <li>${ratedWords(game)}</li>
  </ul>
  <details class="usual"><summary>${listed.length ? t("Rules that are as in classic") : t("The classic game in full")}</summary>
    <ul class="rules">${usual.map((option) => html`<li>${meaning(option, option.default)}</li>`)}</ul>
  </details>`;
}
