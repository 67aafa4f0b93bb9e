// The fields that say how a tournament is played, for any form that makes or edits one.
import { t, tc, tn } from "../core/language.js";
import { html, useId } from "../core/ui.js";
import { date, duration } from "../core/words.js";
import { NoPrograms, numbers } from "../parts/choices.js";
import { Check, Select, Trouble } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { PaceChooser } from "../parts/paces.js";
import { RulesChooser, choiceOf, rulesOf } from "../parts/rules-chooser.js";
import { conflictIn } from "../parts/rules.js";
import { TABLE_LIMITS, longest, suitedBreak, suitedLimit } from "./length.js";
import { atMost, paragraph } from "./words.js";

const FORMATS = {
  swiss: [t("Swiss"), t("Everyone plays every round, and the most points win.")],
  knockout: [t("Knockout"), t("The best of each table go on, until one table decides it.")],
};
const FIELDS = [4, 8, 12, 16, 24, 32, 48, 64, 100, 128, 256, 500, 1000];
const BREAKS = [10, 30, 60, 120, 300, 600, 900, 1800, 3600];
const SMALL_FIELD = 16;
const SUITED = "suited";
const USUAL = { description: "", format: "swiss", rounds: 3, table_size: 4, advance: 1, max_players: 1000, rated: false, allow_programs: true };
export const USUAL_CLOCK = { turn_seconds: 60, max_missed: 3, bank_seconds: 0, quiet_hours: true };

const lengths = (all) => all.map((each) => [each, duration(each)]);
export const including = (all, value) => (typeof value === "number" && value && !all.includes(value) ? [...all, value].sort((one, other) => one - other) : all);
const toSuit = (seconds) => (seconds ? t("To suit the pace: {time}", { time: duration(seconds) }) : t("To suit the pace: none"));

export function OverBy({ plan }) {
  const { format, max_players, starts_at, clock } = plan;
  const most = longest(plan, max_players), small = longest(plan, Math.min(SMALL_FIELD, max_players));
  const end = starts_at
    ? t("Over by {time}.", { time: date(Date.parse(starts_at) + most.seconds * 1000) })
    : t("Over within {time} of its start.", { time: atMost(most.seconds) });
  const whole = { count: most.rounds, players: max_players, time: duration(clock.game_seconds) };
  const rounds = format === "knockout"
    ? tn("That is {count} round for {players} players, with time called at each table after {time}.",
      "That is {count} rounds for {players} players, with time called at each table after {time}.", whole)
    : tn("That is {count} round, with time called at each table after {time}.",
      "That is {count} rounds, with time called at each table after {time}.", whole);
  const fewer = small.rounds < most.rounds && tn("{players} players need {count} round, and {time} at most.",
    "{players} players need {count} rounds, and {time} at most.", { count: small.rounds, players: SMALL_FIELD, time: atMost(small.seconds) });
  return html`<p class="over-by" role="status">${paragraph(html`<strong>${end}</strong>`, paragraph(rounds, fewer))}</p>`;
}

const overlay = (usual, from = {}) => Object.fromEntries(Object.entries(usual).map(([name, value]) => [name, from[name] ?? value]));

function choicesFrom(book, from) {
  const { rules, break_seconds } = from, limit = from.clock?.game_seconds;
  const plain = overlay(USUAL, from), clock = overlay(USUAL_CLOCK, from.clock ?? {});
  const choice = choiceOf(book, rules);
  const suited = suitedLimit({ book, seats: plain.table_size, rules: rulesOf(book, choice) }, clock);
  return {
    ...plain,
    choice,
    clock,
    limit: !limit || limit === suited ? SUITED : limit,
    rest: (break_seconds ?? suitedBreak(clock)) === suitedBreak(clock) ? SUITED : break_seconds,
  };
}

function workOut(book, { description, format, rounds, table_size, advance, max_players, rated, allow_programs, choice, clock, limit, rest }) {
  const rules = rulesOf(book, choice), table = { book, seats: table_size, rules };
  const usual = { limit: suitedLimit(table, clock), rest: suitedBreak(clock) };
  const plan = {
    ...{ description, format, table_size, max_players, rules, rated, allow_programs },
    ...(format === "swiss" && { rounds }),
    advance: Math.min(advance, table_size - 1),
    clock: { ...clock, game_seconds: limit === SUITED ? usual.limit : limit },
    break_seconds: rest === SUITED ? usual.rest : rest,
  };
  return { plan, table, usual, conflict: conflictIn(book, rules) };
}

/**
 * `book` is the answer of `GET /rules`, and `from` has any of a tournament's fields to start from.
 * In the result, `plan` holds the fields for a request, unless the rules have a `conflict`.
 */
export function useSettings(book, from = {}) {
  const [chosen, setChosen] = useKept("tournament settings", choicesFrom(book, from));
  return { book, chosen, choose: (name, value) => setChosen({ ...chosen, [name]: value }), ...workOut(book, chosen) };
}

export function Description({ settings: { chosen, choose } }) {
  const id = useId();
  return html`<div class="field">
    <label for=${id}>${t("Description (optional)")}</label>
    <textarea id=${id} rows="2" maxlength="2000" dir="auto" value=${chosen.description} onInput=${({ target }) => choose("description", target.value)}></textarea>
  </div>`;
}

/** `children` come after the pace, and before the rarer choices. */
export function SettingsFields({ settings, children }) {
  const { book, chosen, choose, plan, table, usual, conflict } = settings, { format, table_size } = chosen;
  const bind = (name) => ({ value: chosen[name], onPick: (value) => choose(name, value) });
  return html`
    <${RulesChooser} book=${book} choice=${chosen.choice} onChange=${(choice) => choose("choice", choice)} />
    <${Select} label=${t("Format")} hint=${FORMATS[format][1]} options=${Object.entries(FORMATS).map(([value, [text]]) => [value, text])} ...${bind("format")} />
    <div class="inline">
      <${Select} label=${t("Table size")} options=${numbers(2, 10)} ...${bind("table_size")} />
      ${format === "swiss"
        ? html`<${Select} label=${t("Rounds")} options=${numbers(1, 20)} ...${bind("rounds")} />`
        : html`<${Select} label=${t("How many go on")} options=${numbers(1, table_size - 1)} ...${bind("advance")} value=${plan.advance} />`}
    </div>
    <${PaceChooser} table=${table} clock=${chosen.clock} onChange=${(clock) => choose("clock", clock)} />
    ${children}
    <details><summary>${t("More choices")}</summary><div class="stack">
      <${Select} label=${t("Limit on each table")} hint=${plan.rules.lives ? t("Then time is called, and whoever has most lives wins.") : t("Then time is called, and whoever holds most dice wins.")}
        options=${[[SUITED, toSuit(usual.limit)], ...lengths(including(TABLE_LIMITS, chosen.limit))]} ...${bind("limit")} />
      <${Select} label=${t("Break between rounds")} ...${bind("rest")}
        options=${[[SUITED, toSuit(usual.rest)], [0, tc("break", "None")], ...lengths(including(BREAKS, chosen.rest))]} />
      <${Select} label=${t("Most players")} options=${including(FIELDS, chosen.max_players).map((each) => [each, each])} ...${bind("max_players")} />
      <${Check} name="rated" label=${t("Rated")} checked=${chosen.rated} onChange=${({ target }) => choose("rated", target.checked)}
        hint=${t("Each table counts towards ratings, unless a guest, a bot or an app's player sits at it.")} />
      <${NoPrograms} checked=${!chosen.allow_programs} onChange=${({ target }) => choose("allow_programs", !target.checked)} />
    </div></details>
    <${Trouble} error=${conflict && { message: conflict.reason }} />`;
}
