// Making a tournament.
import { api } from "../core/api.js";
import { t, tc, tn } from "../core/language.js";
import { once } from "../core/once.js";
import { go, tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { date, duration } from "../core/words.js";
import { NoPrograms, numbers } from "../parts/choices.js";
import { Check, Field, Form, Select, Trouble } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { Pending } from "../parts/lists.js";
import { PaceChooser } from "../parts/paces.js";
import { CLASSIC_RULES, RulesChooser, rulesOf } from "../parts/rules-chooser.js";
import { conflictIn, useRuleBook } from "../parts/rules.js";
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

const lengths = (all) => all.map((each) => [each, duration(each)]);
const toSuit = (seconds) => (seconds ? t("To suit the pace: {time}", { time: duration(seconds) }) : t("To suit the pace: none"));

function OverBy({ plan }) {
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

export function NewTournament() {
  const source = useRuleBook(), book = source.data;
  const [chosen, setChosen] = useKept("tournament", {
    format: "swiss", rounds: 3, table_size: 4, advance: 1, max_players: 1000, limit: SUITED, rest: SUITED, timed: false, start: "",
  });
  const [choice, setChoice] = useKept("rules", CLASSIC_RULES);
  const [clock, setClock] = useKept("clock", { turn_seconds: 60, max_missed: 3, bank_seconds: 0, quiet_hours: true });
  if (!book) return html`<${Pending} source=${source} />`;
  const choose = (name, value) => setChosen({ ...chosen, [name]: value });
  const bind = (name) => ({ value: chosen[name], onPick: (value) => choose(name, value) });
  const tick = (name) => ({ checked: Boolean(chosen[name]), onChange: (event) => choose(name, event.target.checked) });
  const { format, table_size, max_players, limit, rest, timed, start } = chosen;
  const rules = rulesOf(book, choice), conflict = conflictIn(book, rules), table = { book, seats: table_size, rules };
  const usual = { limit: suitedLimit(table, clock), rest: suitedBreak(clock) };
  const plan = {
    format,
    table_size,
    max_players,
    rules,
    ...(format === "swiss" ? { rounds: chosen.rounds } : { advance: Math.min(chosen.advance, table_size - 1) }),
    clock: { ...clock, game_seconds: limit === SUITED ? usual.limit : limit },
    break_seconds: rest === SUITED ? usual.rest : rest,
    ...(timed && Date.parse(start) && { starts_at: new Date(start).toISOString() }),
  };

  function create({ name, listed, rated, barred }) {
    const body = { ...plan, name, visibility: listed ? "public" : "private", rated: Boolean(rated), allow_programs: !barred };
    return !conflict && once(body, async (key) => {
      const made = await api.post("/tournaments", body, { key });
      go(tournamentPath(made.id));
    });
  }

  return html`<div class="narrow">
    <h1>${t("Make a tournament")}</h1>
    <div class="card"><${Form} onSubmit=${create} submit=${t("Make the tournament")}>
      <${Field} label=${t("Name")} name="name" maxlength="80" placeholder=${t("Friday night")} autocomplete="off" required
        value=${chosen.name} onInput=${(event) => choose("name", event.target.value)} />
      <${RulesChooser} book=${book} choice=${choice} onChange=${setChoice} />
      <${Select} label=${t("Format")} hint=${FORMATS[format][1]} options=${Object.entries(FORMATS).map(([value, [text]]) => [value, text])} ...${bind("format")} />
      <div class="inline">
        <${Select} label=${t("Table size")} options=${numbers(2, 10)} ...${bind("table_size")} />
        ${format === "swiss"
          ? html`<${Select} label=${t("Rounds")} options=${numbers(1, 20)} ...${bind("rounds")} />`
          : html`<${Select} label=${t("How many go on")} options=${numbers(1, table_size - 1)} ...${bind("advance")} value=${plan.advance} />`}
      </div>
      <${PaceChooser} table=${table} clock=${clock} onChange=${setClock} />
      <${Select} label=${t("Starts")} options=${[[false, t("When I say")], [true, t("At a set time")]]} ...${bind("timed")} />
      ${timed && html`<${Field} label=${t("Start time")} hint=${t("In your time zone. You can still start it sooner.")} type="datetime-local"
        max="9999-12-31T23:59" value=${start} onInput=${(event) => choose("start", event.target.value)} required />`}
      <${Check} name="listed" ...${tick("listed")} label=${t("Public: anyone may enter and watch")} />
      <details><summary>${t("More choices")}</summary><div class="stack">
        <${Select} label=${t("Limit on each table")} hint=${rules.lives ? t("Then time is called, and whoever has most lives wins.") : t("Then time is called, and whoever holds most dice wins.")}
          options=${[[SUITED, toSuit(usual.limit)], ...lengths(TABLE_LIMITS)]} ...${bind("limit")} />
        <${Select} label=${t("Break between rounds")} ...${bind("rest")}
          options=${[[SUITED, toSuit(usual.rest)], [0, tc("break", "None")], ...lengths(BREAKS)]} />
        <${Select} label=${t("Most players")} options=${FIELDS.map((each) => [each, each])} ...${bind("max_players")} />
        <${Check} name="rated" label=${t("Rated")} ...${tick("rated")} hint=${t("Each table counts towards ratings, unless a guest, a bot or an app's player sits at it.")} />
        <${NoPrograms} ...${tick("barred")} />
      </div></details>
      <${OverBy} plan=${plan} />
      <${Trouble} error=${conflict && { message: conflict.reason }} />
    <//></div>
  </div>`;
}
