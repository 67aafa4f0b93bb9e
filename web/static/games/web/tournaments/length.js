// How long a tournament that is still being planned can take.
import { QUIET_TURN_SECONDS } from "../parts/clock-words.js";
import { estimate } from "../parts/game-length.js";

const MINUTE = 60, HOUR = 3600, DAY = 86400;
export const TABLE_LIMITS = [
  ...[5, 10, 15, 20, 30, 45].map((count) => count * MINUTE),
  ...[1, 2, 4, 8, 12].map((count) => count * HOUR),
  ...[1, 2, 3, 5, 7, 14, 21, 30, 60, 90].map((count) => count * DAY),
];
// Most games then end by themselves, and a slow one does not hold up the round for long.
const ROOM = 1.5;

export function suitedLimit(table, clock) {
  const { usual } = estimate(table, clock);
  return TABLE_LIMITS.find((limit) => limit >= usual * ROOM) ?? TABLE_LIMITS.at(-1);
}

export const suitedBreak = ({ turn_seconds }) => (turn_seconds < QUIET_TURN_SECONDS ? 10 : 0);

function knockoutRounds(players, table_size, advance) {
  const tables = Math.min(Math.ceil(players / table_size), Math.floor(players / 2));
  if (tables <= 1) return 1;
  const goingOn = (seated) => Math.min(advance, seated - 1), fewer = Math.floor(players / tables), larger = players % tables;
  return 1 + knockoutRounds(larger * goingOn(fewer + 1) + (tables - larger) * goingOn(fewer), table_size, advance);
}

/** The most rounds and seconds that it takes with `players` or fewer. */
export function longest({ format, rounds, table_size, advance, clock, break_seconds }, players) {
  const fields = Array.from({ length: players }, (_, index) => index + 1);
  const most = format === "swiss" ? rounds : Math.max(...fields.map((field) => knockoutRounds(field, table_size, advance)));
  return { rounds: most, seconds: most * (clock.game_seconds + break_seconds) - break_seconds };
}
