// Choosing a clock by its pace, with how long the game should take and the detail a tap away.
import { t, tc, tn } from "../core/language.js";
import { html, useId } from "../core/ui.js";
import { VACATION_TURN_SECONDS, duration } from "../core/words.js";
import { numbers } from "./choices.js";
import { QUIET_TURN_SECONDS, perTurn, roughly } from "./clock-words.js";
import { Check, Select } from "./forms.js";
import { estimate } from "./game-length.js";

export const PACES = [[tc("pace", "Live"), 60], [tc("pace", "Relaxed"), 3600], [t("By the day"), 86400]];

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
const headline = ({ usual, cutShort }, { game_seconds }) => (cutShort
  ? t("Ends after {time}", { time: duration(game_seconds) })
  : t("About {time}", { time: roughly(usual) }));

function usually(alone, sleeping, times) {
  if (alone) {
    return sleeping
      ? t("That is {time} if you take {answer} a move and sleep 8 hours a night.", times)
      : t("That is {time} if you take {answer} a move.", times);
  }
  return sleeping
    ? t("That is {time} if players take {answer} a move and sleep 8 hours a night.", times)
    : t("That is {time} if players take {answer} a move.", times);
}

function atSlowest(quiet, vacations, time) {
  if (quiet && vacations) return t("If every turn runs to its end, it is {time}, plus quiet hours and vacations.", { time });
  if (quiet) return t("If every turn runs to its end, it is {time}, plus quiet hours.", { time });
  if (vacations) return t("If every turn runs to its end, it is {time}, plus vacations.", { time });
  return t("If every turn runs to its end, it is {time}.", { time });
}

function Basis({ table, clock }) {
  const { turns, answer, nights, usual, slowest, cutShort } = estimate(table, clock), limit = clock.game_seconds;
  const quiet = clock.turn_seconds >= QUIET_TURN_SECONDS && clock.quiet_hours !== false && !limit;
  return html`<small class="basis" role="status">
    ${tn("Such a game has about {count} turn.", "Such a game has about {count} turns.", { count: turns })}
    ${" "}${usually(table.bots, nights > 0, { time: roughly(usual), answer: roughly(answer) })}
    ${" "}${cutShort ? html`<strong>${t("Time will probably be called first, after {time}.", { time: duration(limit) })}</strong>`
      : limit && limit < slowest ? t("If it is slower, time is called after {time}.", { time: duration(limit) })
      : atSlowest(quiet, clock.allow_vacation && offersVacation(clock), roughly(slowest))}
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
    !named && perTurn(clock.turn_seconds),
    clock.bank_seconds && t("Time bank: {time}", { time: duration(clock.bank_seconds) }),
    clock.game_seconds && t("Limit: {time}", { time: duration(clock.game_seconds) }),
  ].filter(Boolean).join(" · ");

  return html`<fieldset class="paces">
    <legend>${t("Pace")}</legend>
    <div class="pace-list">${PACES.map(([name, turn_seconds]) => html`<label key=${name}>
      <input type="radio" name=${group} checked=${turn_seconds === clock.turn_seconds} onChange=${() => set("turn_seconds", turn_seconds)} />
      <span><strong>${name}</strong> <small>${perTurn(turn_seconds)}</small></span>
      ${" "}<span class="length">${headline(estimate(table, { ...clock, turn_seconds }), clock)}</span>
    </label>`)}</div>
    <${Basis} table=${table} clock=${clock} />
    ${offersVacation(clock) && tick("allow_vacation", { label: t("Vacations pause the clock"), hint: vacationHint })}
    <details><summary>${t("Clock details")}${extras && html` <small>${extras}</small>`}</summary><div class="stack">
      ${choice("turn_seconds", { label: t("Time for each turn"), options: lengths(TURN_SECONDS) })}
      ${choice("bank_seconds", { label: t("Time bank"), options: [[0, tc("length of time", "None")], ...lengths(BANK_SECONDS)],
        hint: t("Each player's spare time for the whole game, used when a turn's own runs out.") })}
      ${"game_seconds" in clock && html`<${Select} label=${t("Limit on the game")} options=${[[0, tc("length of time", "None")], ...lengths(GAME_SECONDS)]}
        value=${clock.game_seconds ?? 0} onPick=${(value) => set("game_seconds", value || null)}
        hint=${table.rules.lives
          ? t("Then time is called, and whoever has most lives wins, unless they stalled. Vacations do not pause such a game.")
          : t("Then time is called, and whoever holds most dice wins, unless they stalled. Vacations do not pause such a game.")} />`}
      ${choice("max_missed", { label: t("Missed turns in a row that forfeit"), options: numbers(1, 5) })}
      ${clock.turn_seconds >= QUIET_TURN_SECONDS && (tick("quiet_hours", { label: t("Quiet hours stop the clock"), hint: t("Each player sets their own, in Settings.") })
        || html`<small>${t("Each player's quiet hours stop their clock.")}</small>`)}
    </div></details>
  </fieldset>`;
}
