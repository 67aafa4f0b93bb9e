// Making a tournament.
import { api } from "../core/api.js";
import { once } from "../core/once.js";
import { go, tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { date, duration, plural } from "../core/words.js";
import { NoPrograms, numbers } from "../parts/choices.js";
import { Check, Field, Form, Select, Trouble } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { Pending } from "../parts/lists.js";
import { PaceChooser } from "../parts/paces.js";
import { CLASSIC_RULES, RulesChooser, rulesOf } from "../parts/rules-chooser.js";
import { conflictIn, useRuleBook } from "../parts/rules.js";
import { TABLE_LIMITS, longest, suitedBreak, suitedLimit } from "./length.js";
import { atMost } from "./words.js";

const FORMATS = {
  swiss: ["Swiss", "Everyone plays every round, and the most points win."],
  knockout: ["Knockout", "The best of each table go on, until one table decides it."],
};
const FIELDS = [4, 8, 12, 16, 24, 32, 48, 64, 100, 128, 256, 500, 1000];
const BREAKS = [10, 30, 60, 120, 300, 600, 900, 1800, 3600];
const SMALL_FIELD = 16;
const SUITED = "suited";

const lengths = (all) => all.map((each) => [each, duration(each)]);

function OverBy({ plan }) {
  const { format, max_players, starts_at, clock } = plan;
  const most = longest(plan, max_players), small = longest(plan, Math.min(SMALL_FIELD, max_players));
  const end = starts_at ? `by ${date(Date.parse(starts_at) + most.seconds * 1000)}` : `within ${atMost(most.seconds)} of its start`;
  return html`<p class="over-by" role="status"><strong>Over ${end}.</strong>
    ${" "}That is ${plural(most.rounds, "round")}${format === "knockout" && ` for ${max_players} players`}, with time called at each table after ${duration(clock.game_seconds)}.
    ${small.rounds < most.rounds && ` ${SMALL_FIELD} players need ${plural(small.rounds, "round")}, and ${atMost(small.seconds)} at most.`}
  </p>`;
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
    <h1>Make a tournament</h1>
    <div class="card"><${Form} onSubmit=${create} submit="Make the tournament">
      <${Field} label="Name" name="name" maxlength="80" placeholder="Friday night" autocomplete="off" required
        value=${chosen.name} onInput=${(event) => choose("name", event.target.value)} />
      <${RulesChooser} book=${book} choice=${choice} onChange=${setChoice} />
      <${Select} label="Format" hint=${FORMATS[format][1]} options=${Object.entries(FORMATS).map(([value, [text]]) => [value, text])} ...${bind("format")} />
      <div class="inline">
        <${Select} label="Table size" options=${numbers(2, 10)} ...${bind("table_size")} />
        ${format === "swiss"
          ? html`<${Select} label="Rounds" options=${numbers(1, 20)} ...${bind("rounds")} />`
          : html`<${Select} label="How many go on" options=${numbers(1, table_size - 1)} ...${bind("advance")} value=${plan.advance} />`}
      </div>
      <${PaceChooser} table=${table} clock=${clock} onChange=${setClock} />
      <${Select} label="Starts" options=${[[false, "When I say"], [true, "At a set time"]]} ...${bind("timed")} />
      ${timed && html`<${Field} label="Start time" hint="In your time zone. You can still start it sooner." type="datetime-local"
        max="9999-12-31T23:59" value=${start} onInput=${(event) => choose("start", event.target.value)} required />`}
      <${Check} name="listed" ...${tick("listed")} label="Public: anyone may enter and watch" />
      <details><summary>More choices</summary><div class="stack">
        <${Select} label="Limit on each table" hint=${rules.lives ? "Then time is called, and whoever has most lives wins." : "Then time is called, and whoever holds most dice wins."}
          options=${[[SUITED, `To suit the pace: ${duration(usual.limit)}`], ...lengths(TABLE_LIMITS)]} ...${bind("limit")} />
        <${Select} label="Break between rounds" ...${bind("rest")}
          options=${[[SUITED, `To suit the pace: ${usual.rest ? duration(usual.rest) : "none"}`], [0, "None"], ...lengths(BREAKS)]} />
        <${Select} label="Most players" options=${FIELDS.map((each) => [each, each])} ...${bind("max_players")} />
        <${Check} name="rated" label="Rated" ...${tick("rated")} hint="Each table counts towards ratings, unless a guest, a bot or an app's player sits at it." />
        <${NoPrograms} ...${tick("barred")} />
      </div></details>
      <${OverBy} plan=${plan} />
      <${Trouble} error=${conflict && { message: conflict.reason }} />
    <//></div>
  </div>`;
}
