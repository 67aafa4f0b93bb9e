// A table's clock and its limit, in words.
import { measure, t, tn } from "../core/language.js";
import { VACATION_TURN_SECONDS, duration } from "../core/words.js";

export const QUIET_TURN_SECONDS = 3600;

const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"]];

export function roughly(seconds) {
  const [size, unit] = UNITS.find(([each]) => seconds >= 2 * each) ?? [1, "second"];
  return measure(Math.max(1, Math.round(seconds / size)), unit);
}

/** Only a called time leaves a loser holding dice. */
export const timeWasCalled = (game) => game.seats.some(({ place, dice_count }) => place > 1 && dice_count > 0);

export const perTurn = (seconds) => t("{time} a turn", { time: duration(seconds) });

/** What follows the length of a turn, in a line of terms. */
export const bankAndLimit = ({ bank_seconds, game_seconds }) => [
  bank_seconds && t("bank of {time}", { time: duration(bank_seconds) }),
  game_seconds && t("ends within {time}", { time: duration(game_seconds) }),
].filter(Boolean).map((term) => ` · ${term}`).join("");

function quietRule({ quiet_hours, game_seconds }) {
  if (!quiet_hours) return t("Quiet hours do not stop the clock.");
  return game_seconds ? t("A player's quiet hours stop their clock, but not the game's.") : t("A player's quiet hours stop their clock.");
}

export function clockRules({ clock, allow_vacation }) {
  const { turn_seconds, max_missed, bank_seconds, game_seconds } = clock;
  return [
    tn("Each turn lasts {time}. Missing {count} turn in a row forfeits the seat.", "Each turn lasts {time}. Missing {count} turns in a row forfeits the seat.", { time: duration(turn_seconds), count: max_missed }),
    bank_seconds && t("Each player has a bank of {time} for the whole game, used when a turn's own time runs out.", { time: duration(bank_seconds) }),
    game_seconds && t("Time is called {time} after the start. Most dice wins, and then least clock used. Whoever uses far more than their share of the time is placed last.", { time: duration(game_seconds) }),
    turn_seconds >= QUIET_TURN_SECONDS && quietRule(clock),
    turn_seconds >= VACATION_TURN_SECONDS && (allow_vacation ? t("A vacation pauses the clock.") : t("A vacation does not pause the clock.")),
  ].filter(Boolean);
}
