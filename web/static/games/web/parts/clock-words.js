// A table's clock and its limit, in plain English.
import { VACATION_TURN_SECONDS, duration, plural } from "../core/words.js";

export const QUIET_TURN_SECONDS = 3600;

const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"]];

export function roughly(seconds) {
  const [size, unit] = UNITS.find(([each]) => seconds >= 2 * each) ?? [1, "second"];
  return plural(Math.max(1, Math.round(seconds / size)), unit);
}

/** Only a called time leaves a loser holding dice. */
export const timeWasCalled = (game) => game.seats.some(({ place, dice_count }) => place > 1 && dice_count > 0);

/** What follows the length of a turn, in a line of terms. */
export const bankAndLimit = ({ bank_seconds, game_seconds }) =>
  `${bank_seconds ? ` · bank of ${duration(bank_seconds)}` : ""}${game_seconds ? ` · ends within ${duration(game_seconds)}` : ""}`;

export function clockRules({ clock, allow_vacation }) {
  const { turn_seconds, max_missed, bank_seconds, game_seconds, quiet_hours } = clock;
  return [
    `Each turn lasts ${duration(turn_seconds)}. Missing ${plural(max_missed, "turn")} in a row forfeits the seat.`,
    bank_seconds && `Each player has a bank of ${duration(bank_seconds)} for the whole game, used when a turn's own time runs out.`,
    game_seconds && `Time is called ${duration(game_seconds)} after the start. Most dice wins, and then least clock used. Whoever uses far more than their share of the time is placed last.`,
    turn_seconds >= QUIET_TURN_SECONDS && (quiet_hours
      ? `A player's quiet hours stop their clock${game_seconds ? ", but not the game's" : ""}.`
      : "Quiet hours do not stop the clock."),
    turn_seconds >= VACATION_TURN_SECONDS && `A vacation ${allow_vacation ? "pauses" : "does not pause"} the clock.`,
  ].filter(Boolean);
}
