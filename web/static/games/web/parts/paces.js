// Choosing a clock by its pace, with how long the game should take and the detail a tap away.
import { html, useId } from "../core/ui.js";
import { VACATION_TURN_SECONDS, capital, duration } from "../core/words.js";
import { numbers } from "./choices.js";
import { QUIET_TURN_SECONDS, roughly } from "./clock-words.js";
import { Check, Select } from "./forms.js";
import { estimate } from "./game-length.js";

export const PACES = [["Live", 60], ["Relaxed", 3600], ["By the day", 86400]];

const TURN_SECONDS = [15, 30, 60, 120, 300, 3600, 43200, 86400, 259200, 604800, 1209600];
const BANK_SECONDS = [30, 60, 120, 300, 900, 3600, 14400, 43200, 86400, 259200, 604800, 1209600];
const GAME_SECONDS = [300, 600, 900, 1800, 3600, 7200, 14400, 28800, 86400, 259200, 604800, 1209600, 2592000, 7776000];

/** What a table's chooser starts from. `setupOf` turns it into fields of `POST /games`. */
export const TABLE_CLOCK = { turn_seconds: 86400, max_missed: 3, bank_seconds: 0, game_seconds: null, quiet_hours: true, allow_vacation: true };

const offersVacation = (clock) => clock.turn_seconds >= VACATION_TURN_SECONDS && !clock.game_seconds;

export function setupOf({ allow_vacation, ...clock }) {
  return { clock, allow_vacation: allow_vacation && offersVacation(clock) };
}

const lengths = (all) => all.map((each) => [each, duration(each)]);
const headline = ({ usual, cutShort }, { game_seconds }) => (cutShort ? `Ends after ${duration(game_seconds)}` : `About ${roughly(usual)}`);

function Basis({ table, clock }) {
  const { turns, answer, nights, usual, slowest, cutShort } = estimate(table, clock), limit = clock.game_seconds;
  const quiet = clock.turn_seconds >= QUIET_TURN_SECONDS && clock.quiet_hours !== false && !limit;
  const pauses = [quiet && "quiet hours", clock.allow_vacation && offersVacation(clock) && "vacations"].filter(Boolean).join(" and ");
  return html`<small class="basis" role="status">
    Such a game has about ${turns} turns. That is ${roughly(usual)} if ${table.bots ? "you take" : "players take"} ${roughly(answer)} a move${nights > 0 && " and sleep 8 hours a night"}.
    ${" "}${cutShort ? html`<strong>Time will probably be called first, after ${duration(limit)}.</strong>`
      : limit && limit < slowest ? `If it is slower, time is called after ${duration(limit)}.`
      : `If every turn runs to its end, it is ${roughly(slowest)}${pauses && `, plus ${pauses}`}.`}
  </small>`;
}

/**
 * `table` is { book, seats, rules, bots }: the answer of `GET /rules`, and what will be played.
 * Only the fields that `clock` has are offered, so it may be any part of TABLE_CLOCK with `turn_seconds`.
 */
export function PaceChooser({ table, clock, onChange, vacationHint }) {
  const group = useId();
  const set = (name, value) => onChange({ ...clock, [name]: value });
  const choice = (name, props) => name in clock &&
    html`<${Select} value=${clock[name]} onPick=${(value) => set(name, value)} ...${props} />`;
  const tick = (name, props) => name in clock &&
    html`<${Check} checked=${clock[name]} onChange=${(event) => set(name, event.target.checked)} ...${props} />`;
  const named = PACES.some(([, seconds]) => seconds === clock.turn_seconds);
  const extras = [
    !named && `${duration(clock.turn_seconds)} a turn`,
    clock.bank_seconds && `a bank of ${duration(clock.bank_seconds)}`,
    clock.game_seconds && `a limit of ${duration(clock.game_seconds)}`,
  ].filter(Boolean).join(", ");

  return html`<fieldset class="paces">
    <legend>Pace</legend>
    <div class="pace-list">${PACES.map(([name, turn_seconds]) => html`<label key=${name}>
      <input type="radio" name=${group} checked=${turn_seconds === clock.turn_seconds} onChange=${() => set("turn_seconds", turn_seconds)} />
      <span><strong>${name}</strong> <small>${duration(turn_seconds)} a turn</small></span>
      ${" "}<span class="length">${headline(estimate(table, { ...clock, turn_seconds }), clock)}</span>
    </label>`)}</div>
    <${Basis} table=${table} clock=${clock} />
    ${offersVacation(clock) && tick("allow_vacation", { label: "Vacations pause the clock", hint: vacationHint })}
    <details><summary>Clock details${extras && html` <small>${capital(extras)}</small>`}</summary><div class="stack">
      ${choice("turn_seconds", { label: "Time for each turn", options: lengths(TURN_SECONDS) })}
      ${choice("bank_seconds", { label: "Time bank", options: [[0, "None"], ...lengths(BANK_SECONDS)],
        hint: "Each player's spare time for the whole game, used when a turn's own runs out." })}
      ${"game_seconds" in clock && html`<${Select} label="Limit on the game" options=${[[0, "None"], ...lengths(GAME_SECONDS)]}
        value=${clock.game_seconds ?? 0} onPick=${(value) => set("game_seconds", value || null)}
        hint=${table.rules.lives
          ? "Then time is called, and whoever has most lives wins, unless they stalled. Vacations do not pause such a game."
          : "Then time is called, and whoever holds most dice wins, unless they stalled. Vacations do not pause such a game."} />`}
      ${choice("max_missed", { label: "Missed turns in a row that forfeit", options: numbers(1, 5) })}
      ${clock.turn_seconds >= QUIET_TURN_SECONDS && (tick("quiet_hours", { label: "Quiet hours stop the clock", hint: "Each player sets their own, in Settings." })
        || html`<small>Each player's quiet hours stop their clock.</small>`)}
    </div></details>
  </fieldset>`;
}
