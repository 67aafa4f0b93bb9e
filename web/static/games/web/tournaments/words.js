// A tournament in plain words.
import { measure, number, t, tc, tn } from "../core/language.js";
import { duration } from "../core/words.js";

const STATUSES = { open: tc("tournament", "Open"), finished: tc("tournament", "Finished"), cancelled: tc("tournament", "Cancelled") };
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"]];

export const WHY_CANCELLED = {
  organiser: t("Its organiser called it off."),
  operator: t("An operator called it off."),
  too_few_entrants: t("Too few had entered when it was due to start."),
  organiser_stopped: t("Its organiser can no longer run it."),
  missed: t("The server was down when it was due to start."),
  expired: t("Nobody started it."),
};

const WHY_OUT = {
  removed: tc("entrant", "Removed"),
  operator: t("Removed by an operator"),
  no_show: t("Did not turn up"),
  suspended: tc("entrant", "Suspended"),
  closed: t("Account closed"),
  app_withdrawn: t("App withdrawn"),
};

export const outWords = (because) => WHY_OUT[because] ?? tc("entrant", "Withdrawn");
export const roundWords = ({ round, rounds }) => t("Round {round} of {rounds}", { round, rounds });
export const statusWords = (view) => STATUSES[view.status] ?? roundWords(view);
export const points = (score) => number(score, { maximumFractionDigits: 2 });
export const pointCount = (score) => tn("{points} point", "{points} points", { count: score, points: points(score) });
export const entrantCount = (count) => tn("{count} entrant", "{count} entrants", { count });
export const roundName = (round) => t("Round {round}", { round });
/** Whole sentences, one after another. Any that is false is left out. */
export const paragraph = (...sentences) => sentences.filter(Boolean).reduce((first, second) => t("{first} {second}", { first, second }));

/** In its two largest units, rounded up, so that it is still a bound. */
export function atMost(seconds) {
  const [[large, name], [small, smaller]] = seconds >= 2 * UNITS[0][0] ? UNITS : UNITS.slice(1);
  const whole = Math.ceil(seconds / small) * small;
  const counts = [[Math.floor(whole / large), name], [(whole % large) / small, smaller]];
  const [most, rest] = counts.filter(([count]) => count).map(([count, unit]) => measure(count, unit));
  return rest ? tc("a length of time in two units", "{most} {rest}", { most, rest }) : most;
}

export function formatWords({ format, rounds, table_size, clock }) {
  const kind = format === "swiss" ? tn("Swiss, {count} round", "Swiss, {count} rounds", { count: rounds }) : t("Knockout");
  return [kind, t("tables of {size}", { size: table_size }), t("{time} a turn", { time: duration(clock.turn_seconds) })].join(" · ");
}

export function formatRules({ format, advance, table_size, break_seconds, max_players }) {
  const best = tn("The winner of each table goes on, until one table decides it.",
    "The best {count} of each table go on, until one table decides it.", { count: advance });
  return [
    format === "swiss"
      ? t("Everyone plays every round, with players of like score. First at a table scores 1 point, last scores 0, and the rest are evenly between.")
      : best,
    format === "swiss" && t("Ties go by opponents' mean points, then wins, then who finished ahead at shared tables, then lot. You can enter late, at no points, until the last round."),
    t("Up to {most} play, at tables of about {size}. Nobody gets a bye.", { most: max_players, size: table_size }),
    break_seconds
      ? t("A round starts {time} after the last one ends.", { time: duration(break_seconds) })
      : t("A round starts as soon as the last one ends."),
    t("If you miss every turn that you get at a table, you score nothing there and are put out. Anyone put out ranks below the rest."),
  ].filter(Boolean);
}
