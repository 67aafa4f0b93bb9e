// Public tables to join or to watch.
import { t, tc } from "../core/language.js";
import { useEvery, usePages } from "../core/loading.js";
import { setQuery } from "../core/route.js";
import { html } from "../core/ui.js";
import { numbers } from "../parts/choices.js";
import { Select } from "../parts/forms.js";
import { List, Pending, gameRow } from "../parts/lists.js";
import { useRuleBook } from "../parts/rules.js";

const ANY = ["", tc("filter", "Any")];
const PACE_NAMES = { Minutes: t("Minutes"), Hours: t("Hours"), Days: t("Days") };
const PACES = { Minutes: { max_turn_seconds: 3599 }, Hours: { min_turn_seconds: 3600, max_turn_seconds: 86399 }, Days: { min_turn_seconds: 86400 } };

function Tables({ query, title, empty }) {
  const games = usePages("/games", { ...query, limit: 20 });
  useEvery(5000, () => !document.hidden && games.reload());
  return html`<section class="card"><h2>${title}</h2><${List} source=${games} row=${gameRow} empty=${empty} /></section>`;
}

export function Lobby({ query: address }) {
  const book = useRuleBook(), presets = book.data?.presets;
  if (!presets) return html`<${Pending} source=${book} />`;
  const offered = { preset: presets.map(({ name }) => name), max_seats: numbers(2, 10).map(([count]) => String(count)), pace: Object.keys(PACES) };
  const wanted = Object.fromEntries(Object.entries(offered).map(([name, values]) => [name, values.includes(address.get(name)) ? address.get(name) : ""]));
  const bind = (name) => ({ value: wanted[name], onPick: (value) => setQuery({ ...wanted, [name]: value }) });
  const { pace, ...exactly } = wanted, query = { ...exactly, ...PACES[pace] };
  const filtered = Object.values(wanted).some(Boolean);
  return html`<div class="narrow wide">
    <div class="row spread"><h1>${t("Lobby")}</h1><a class="button primary" href="#/new">${t("Make a table")}</a></div>
    <div class="inline" role="group" aria-label=${t("Filters")}>
      <${Select} label=${t("Rules")} options=${[ANY, ...presets.map(({ name, label }) => [name, label])]} ...${bind("preset")} />
      <${Select} label=${t("Players")} options=${[ANY, ...numbers(2, 10)]} ...${bind("max_seats")} />
      <${Select} label=${t("Turns last")} options=${[ANY, ...Object.entries(PACE_NAMES)]} ...${bind("pace")} />
    </div>
    <${Tables} query=${{ ...query, status: "waiting" }} title=${t("Open tables")} empty=${filtered ? t("No such table has a free seat.") : t("No public table has a free seat.")} />
    <${Tables} query=${{ ...query, status: "active" }} title=${t("Watch a game")} empty=${filtered ? t("No such game is being played.") : t("No public game is being played.")} />
  </div>`;
}
