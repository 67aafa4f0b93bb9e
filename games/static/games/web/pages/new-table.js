// Making a table, for people or against bots.
import { html, useState } from "../core/ui.js";
import { capital } from "../core/words.js";
import { makeTable } from "../game/seating.js";
import { Preset, TurnLength, numbers } from "../parts/choices.js";
import { Check, Form, Select } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { meaning, useRuleBook } from "../parts/rules.js";

const spaced = (name) => capital(String(name).replaceAll("_", " "));

export function NewTable({ parts: [bots] }) {
  const source = useRuleBook(), book = source.data;
  const [chosen, setChosen] = useState({ seats: bots ? 4 : 2, level: "normal", seconds: 86400, missed: 3, preset: "classic" });
  const [options, setOptions] = useState({});
  if (!book) return html`<${Pending} source=${source} />`;
  const bind = (name) => ({ value: chosen[name], onPick: (value) => setChosen({ ...chosen, [name]: value }) });
  const rules = { ...book.presets.find(({ name }) => name === chosen.preset).rules, ...options };

  function pickPreset(preset) {
    setChosen({ ...chosen, preset });
    setOptions({});
  }

  const create = ({ listed, vacation }) => makeTable({
    max_seats: chosen.seats,
    visibility: listed ? "public" : "private",
    rules,
    clock: { turn_seconds: chosen.seconds, max_missed: chosen.missed },
    allow_vacation: Boolean(vacation),
  }, bots ? Array(chosen.seats - 1).fill(chosen.level) : []);

  return html`<div class="narrow">
    <h1>${bots ? "Play against bots" : "Make a table"}</h1>
    <div class="card"><${Form} onSubmit=${create} submit=${bots ? "Start the game" : "Make the table"}>
      <${Select} label="Players" hint="Counting you." options=${numbers(2, 10)} ...${bind("seats")} />
      ${bots && html`<${Select} label="Bot level" options=${["easy", "normal", "hard"].map((each) => [each, capital(each)])} ...${bind("level")} />`}
      <${TurnLength} ...${bind("seconds")} />
      <${Preset} book=${book} value=${chosen.preset} onPick=${pickPreset} />
      <details><summary>House rules</summary><div class="stack">
        ${book.options.map((option) => html`<${Select} label=${spaced(option.name)} value=${rules[option.name]}
          options=${option.values.map(({ value }) => [value, spaced(value)])} hint=${meaning(option, rules[option.name])}
          onPick=${(value) => setOptions({ ...options, [option.name]: value })} />`)}
        <${Select} label="Missed turns in a row that forfeit" options=${numbers(1, 5)} ...${bind("missed")} />
        <${Check} name="vacation" label="Vacations pause the clock" defaultChecked />
      </div></details>
      <${Check} name="listed" label=${bots ? "Public: anyone may watch" : "Public: list it in the lobby"} />
    <//></div>
  </div>`;
}
