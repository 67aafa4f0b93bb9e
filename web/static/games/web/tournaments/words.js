// A tournament in plain English.
import { duration, plural } from "../core/words.js";

const STATUSES = { open: "Open", finished: "Finished", cancelled: "Cancelled" };
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"]];

export const WHY_CANCELLED = {
  organiser: "Its organiser called it off.",
  operator: "An operator called it off.",
  too_few_entrants: "Too few had entered when it was due to start.",
  organiser_stopped: "Its organiser can no longer run it.",
  expired: "Nobody started it.",
};

const WHY_OUT = {
  removed: "Removed",
  operator: "Removed by an operator",
  no_show: "Did not turn up",
  suspended: "Suspended",
  closed: "Account closed",
  app_withdrawn: "App withdrawn",
};

export const outWords = (because) => WHY_OUT[because] ?? "Withdrawn";
export const roundWords = ({ round, rounds }) => `Round ${round} of ${rounds}`;
export const statusWords = (view) => STATUSES[view.status] ?? roundWords(view);
export const points = (score) => String(Number(score.toFixed(2)));

/** In its two largest units, rounded up, so that it is still a bound. */
export function atMost(seconds) {
  const [[large, name], [small, smaller]] = seconds >= 2 * UNITS[0][0] ? UNITS : UNITS.slice(1);
  const whole = Math.ceil(seconds / small) * small;
  const counts = [[Math.floor(whole / large), name], [(whole % large) / small, smaller]];
  return counts.filter(([count]) => count).map(([count, unit]) => plural(count, unit)).join(" ");
}

export function formatWords({ format, rounds, table_size, clock }) {
  const kind = format === "swiss" ? `Swiss, ${plural(rounds, "round")}` : "Knockout";
  return `${kind} · tables of ${table_size} · ${duration(clock.turn_seconds)} a turn`;
}

export function formatRules({ format, advance, table_size, break_seconds, max_players }) {
  const best = advance === 1 ? "winner of each table goes" : `best ${advance} of each table go`;
  return [
    format === "swiss"
      ? "Everyone plays every round, with players of like score. First at a table scores 1 point, last scores 0, and the rest are evenly between."
      : `The ${best} on, until one table decides it.`,
    format === "swiss" && "Ties go by opponents' mean points, then wins, then who finished ahead at shared tables, then lot. You can enter late, at no points, until the last round.",
    `Up to ${max_players} play, at tables of about ${table_size}. Nobody gets a bye.`,
    `A round starts ${break_seconds ? `${duration(break_seconds)} after` : "as soon as"} the last one ends.`,
    "If you miss every turn that you get at a table, you score nothing there and are put out. Anyone put out ranks below the rest.",
  ].filter(Boolean);
}
