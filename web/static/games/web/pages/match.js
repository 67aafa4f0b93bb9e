// Quick match: queue, wait, and go to the table.
import { t } from "../core/language.js";
import { findGame } from "../core/tickets.js";
import { html } from "../core/ui.js";
import { numbers } from "../parts/choices.js";
import { Form, Select } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { Pending } from "../parts/lists.js";
import { PaceChooser, setupOf } from "../parts/paces.js";
import { Presets } from "../parts/presets.js";
import { useRuleBook } from "../parts/rules.js";
import { Searches } from "../parts/searches.js";

export function QuickMatch() {
  const rules = useRuleBook();
  const [wanted, setWanted] = useKept("table", { max_seats: 2, rules: "classic" });
  const [clock, setClock] = useKept("clock", { turn_seconds: 60, allow_vacation: false });
  const queue = () => findGame({ ...wanted, ...clock, allow_vacation: setupOf(clock).allow_vacation });

  if (!rules.data) return html`<${Pending} source=${rules} />`;
  const bind = (name) => ({ value: wanted[name], onPick: (value) => setWanted({ ...wanted, [name]: value }) });
  const table = { book: rules.data, seats: wanted.max_seats, rules: rules.data.presets.find(({ name }) => name === wanted.rules).rules };
  return html`<div class="narrow">
    <h1>${t("Quick match")}</h1>
    <${Searches} expecting />
    <div class="card"><${Form} onSubmit=${queue} submit=${t("Find a game")}>
      <p class="muted">${t("You meet players who make the same three choices, and the game starts at once. It is rated unless a guest plays, or two of you have had three rated games together in a day.")}</p>
      <${Presets} book=${rules.data} ...${bind("rules")} />
      <${Select} label=${t("Players")} options=${numbers(2, 10)} ...${bind("max_seats")} />
      <${PaceChooser} table=${table} clock=${clock} onChange=${setClock}
        vacationHint=${clock.allow_vacation ? t("Only if every player agrees.") : t("This is off, so your clock will run while you are on vacation.")} />
      <small>${t("Leaving once the dice are dealt is a loss. Leave twice in a week without making a move, and you wait 5 minutes to queue again, then longer each time.")}</small>
    <//></div>
  </div>`;
}
