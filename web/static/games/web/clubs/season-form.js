// The one form that makes a season, or edits it.
import { api, now } from "../core/api.js";
import { t, tc, tn } from "../core/language.js";
import { once } from "../core/once.js";
import { go } from "../core/route.js";
import { html } from "../core/ui.js";
import { numbers } from "../parts/choices.js";
import { Field, Form, Select } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { useRuleBook } from "../parts/rules.js";
import { deviceZone, zoneOptions } from "../parts/time-zones.js";
import { editsTo, planEdits } from "../tournaments/edit.js";
import { local } from "../tournaments/form.js";
import { Description, OverBy, SettingsFields, including, useSettings } from "../tournaments/settings.js";
import { paragraph } from "../tournaments/words.js";
import { useClub, useFirst, useSeason } from "./feed.js";
import { ForOrganisers, Unseen } from "./frame.js";
import { countingWords, patternWords, wallTime, wallWords } from "./words.js";

const DAY_MS = 86_400_000, MOST_EVENINGS = 104, GAPS = [1, 2, 3, 7, 14, 21, 28];

const gapWords = (days) => (days % 7 ? tn("Every day", "Every {count} days", { count: days }) : tn("Every week", "Every {count} weeks", { count: days / 7 }));

function Summary({ season }) {
  const { first_at, every_days, events, best } = season, last = wallTime(first_at) + (events - 1) * every_days * DAY_MS;
  const span = () => tn("There is {count} evening, on {date}.", "There are {count} evenings, the last on {date}.",
    { count: events, date: wallWords(last, { dateStyle: "long" }) });
  return html`<div role="status">${last > 0 && html`<p class="over-by">${paragraph(patternWords(season), span(), countingWords(best))}</p>`}</div>`;
}

/** `from` has the season's own fields, and `plan` any of a tournament's. `extras` are evenings outside the pattern. */
function SeasonForm({ book, from, plan, extras = 0, submit, onSubmit }) {
  const settings = useSettings(book, plan), [chosen, setChosen] = useKept("season", from);
  const choose = (name, value) => setChosen({ ...chosen, [name]: value });
  const bind = (name) => ({ value: chosen[name], onPick: (value) => choose(name, value) });
  const type = (name) => ({ name, value: chosen[name], onInput: ({ target }) => choose(name, target.value), required: true });
  const most = Math.min(MOST_EVENINGS, chosen.events + extras), season = { ...chosen, best: chosen.best <= most ? chosen.best : null };
  return html`<div class="card"><${Form} onSubmit=${() => !settings.conflict && onSubmit(season, settings.plan)} submit=${submit}>
    <${Field} label=${t("Name")} maxlength="80" placeholder=${t("Spring league")} autocomplete="off" ...${type("name")} />
    <${Field} label=${t("First evening")} type="datetime-local" max="2999-12-31T23:59" ...${type("first_at")} />
    <${Select} label=${t("Time zone")} hint=${t("Evenings keep their local time when the clocks change.")} options=${zoneOptions(from.time_zone)} ...${bind("time_zone")} />
    <${Select} label=${t("How often")} options=${including(GAPS, from.every_days).map((days) => [days, gapWords(days)])} ...${bind("every_days")} />
    <div class="inline">
      <${Select} label=${t("Evenings")} options=${numbers(1, MOST_EVENINGS)} ...${bind("events")} />
      <${Select} label=${t("Results that count")} value=${season.best ?? 0} onPick=${(best) => choose("best", best || null)}
        options=${[[0, tc("results", "All")], ...numbers(1, most).map(([count]) => [count, t("Best {count}", { count })])]} />
    </div>
    <${Summary} season=${season} />
    <h2>${t("Each evening's tournament")}</h2>
    <${Description} settings=${settings} />
    <${SettingsFields} settings=${settings} />
    <${OverBy} plan=${settings.plan} />
  <//></div>`;
}

export function NewSeason({ parts: [id] }) {
  const rules = useRuleBook(), club = useClub(id), { view } = club;
  if (!rules.data || !view) return html`<${Unseen} source=${view ? rules : club} />`;
  const usual = { name: "", first_at: `${local(now() + 7 * DAY_MS).slice(0, 10)}T19:30`, time_zone: deviceZone(), every_days: 7, events: 8, best: null };
  function create(season, tournament) {
    const body = { ...season, tournament };
    return once([id, body], async (key) => go(`/seasons/${(await api.post(`${club.path}/seasons`, body, { key })).id}`));
  }
  return html`<${ForOrganisers} title=${t("Make a season")} of=${club}>
    <${SeasonForm} book=${rules.data} from=${usual} plan=${{ rules: view.rules, clock: view.clock }} submit=${t("Make the season")} onSubmit=${create} />
  <//>`;
}

export function EditSeason({ parts: [id] }) {
  const rules = useRuleBook(), season = useSeason(id), view = useFirst(season.view);
  if (!rules.data || !season.view) return html`<${Unseen} source=${season.view ? rules : season} />`;
  const { name, time_zone, every_days, best } = view, extras = view.events.filter(({ extra }) => extra).length;
  const from = { name, first_at: view.first_at.slice(0, 16), time_zone, every_days, events: view.events.length - extras, best };
  async function save(chosen, plan) {
    const tournament = planEdits(view.tournament, plan);
    await api.patch(season.path, { ...editsTo(from, chosen), ...(Object.keys(tournament).length > 0 && { tournament }) });
    go(season.path);
  }
  return html`<${ForOrganisers} title=${t("Edit the season")} of=${season}>
    <p class="muted">${t("Evenings that have yet to start follow your changes. Those that were moved or added keep their time.")}</p>
    <${SeasonForm} book=${rules.data} from=${from} plan=${view.tournament} extras=${extras} submit=${t("Save the changes")} onSubmit=${save} />
  <//>`;
}
