// Choosing a preset, with house rules a tap away.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { Select } from "./forms.js";
import { Presets } from "./presets.js";
import { changesIn, conflictIn, meaning } from "./rules.js";

/** What a chooser starts from. `rulesOf` turns it into the `rules` of a request. */
export const CLASSIC_RULES = { preset: "classic", options: {} };

const presetOf = (book, choice) => book.presets.find(({ name }) => name === choice.preset);

export const rulesOf = (book, choice) => ({ ...presetOf(book, choice).rules, ...choice.options });

/** The choice that gives these rules, or with none the classic ones. */
export const choiceOf = (book, rules) => (rules
  ? { preset: rules.preset, options: Object.fromEntries(changesIn(book, rules).map(({ name }) => [name, rules[name]])) }
  : CLASSIC_RULES);

export function RulesChooser({ book, choice, onChange }) {
  const preset = presetOf(book, choice), rules = rulesOf(book, choice), conflict = conflictIn(book, rules);
  const changes = changesIn(book, rules).map(({ name, label, values }) => t("{rule}: {value}", { rule: label, value: values.find(({ value }) => value === rules[name]).label }));

  // A value put back to the preset's is no house rule, and so follows the next preset.
  function pickOption(name, value) {
    const options = { ...choice.options, [name]: value };
    if (value === preset.rules[name]) delete options[name];
    onChange({ ...choice, options });
  }

  return html`<${Presets} book=${book} value=${choice.preset} onPick=${(name) => onChange({ ...choice, preset: name })} />
    <details><summary>${t("House rules")}</summary><div class="stack">
      ${book.options.map((option) => html`<${Select} label=${option.label} value=${rules[option.name]}
        options=${option.values.map(({ value, label }) => [value, label])} hint=${meaning(option, rules[option.name])}
        onPick=${(value) => pickOption(option.name, value)} />
        ${conflict?.options[option.name] && html`<p class="trouble">${conflict.reason}</p>`}`)}
    </div></details>
    <div role="status">${changes.length > 0 && html`<p class="muted">${t("{preset}, with your house rules.", { preset: preset.label })} ${changes.join(" · ")}${" "}
      <button type="button" class="link" onClick=${() => onChange({ ...choice, options: {} })}>${t("Clear house rules")}</button></p>`}</div>`;
}
