// Numbers, times and bids in the page's language.
import { language, locale, measure, t, tc, tn } from "./language.js";

const FACES = [
  tc("face", "Ones"), tc("face", "Twos"), tc("face", "Threes"),
  tc("face", "Fours"), tc("face", "Fives"), tc("face", "Sixes"),
];
const QUANTITIES = t("1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20").split(",");
const BIDS = {
  1: (values) => tn("{quantity} one", "{quantity} ones", values),
  2: (values) => tn("{quantity} two", "{quantity} twos", values),
  3: (values) => tn("{quantity} three", "{quantity} threes", values),
  4: (values) => tn("{quantity} four", "{quantity} fours", values),
  5: (values) => tn("{quantity} five", "{quantity} fives", values),
  6: (values) => tn("{quantity} six", "{quantity} sixes", values),
};
const PURE_BIDS = {
  1: BIDS[1],
  2: (values) => tn("{quantity} pure two", "{quantity} pure twos", values),
  3: (values) => tn("{quantity} pure three", "{quantity} pure threes", values),
  4: (values) => tn("{quantity} pure four", "{quantity} pure fours", values),
  5: (values) => tn("{quantity} pure five", "{quantity} pure fives", values),
  6: (values) => tn("{quantity} pure six", "{quantity} pure sixes", values),
};
const ORDINALS = {
  one: (place) => tc("ordinal one", "{place}st", { place }),
  two: (place) => tc("ordinal two", "{place}nd", { place }),
  few: (place) => tc("ordinal few", "{place}rd", { place }),
  other: (place) => tc("ordinal other", "{place}th", { place }),
};
const ordinalRules = new Intl.PluralRules(language, { type: "ordinal" });
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];
const UNRATED = {
  not_asked: t("This game is not rated: the host did not ask for it."),
  guest: t("This game is not rated: a guest has a seat."),
  bot: t("This game is not rated: a bot has a seat."),
  app: t("This game is not rated: one of its players belongs to an app."),
  program: t("This game is not rated: people and programs share the table."),
  same_opponents: t("This game is not rated: two of its players had already started three rated games together within a day."),
  cancelled: t("This game is not rated: it was cancelled."),
  sat_out: t("This game is not rated: a player left without making a move."),
};
export const VACATION_TURN_SECONDS = 43200;

export const diceCount = (count) => tn("{count} die", "{count} dice", { count });
export const stakeCount = (rules, count) => (rules.lives ? tn("{count} life", "{count} lives", { count }) : diceCount(count));
export const isStar = (face, rules) => face === 1 && rules?.ones === "stars";
export const faces = (face, rules) => (isStar(face, rules) ? tc("face", "Stars") : FACES[face - 1]);
export const handWords = (dice, rules) => dice.map((face) => (isStar(face, rules) ? tc("face", "star") : face)).join(tc("between the items of a list", ", "));

export function bidWords({ quantity, face, pure }, rules) {
  const values = { count: quantity, quantity: QUANTITIES[quantity - 1]?.trim() ?? quantity };
  if (isStar(face, rules)) return tn("{quantity} star", "{quantity} stars", values);
  return (pure ? PURE_BIDS : BIDS)[face](values);
}

export const sentences = (...parts) => parts.flat().filter(Boolean).join(" ").replace(/(?<=[。！？]) /g, "");

export const ordinal = (place) => (ORDINALS[ordinalRules.select(place)] ?? ORDINALS.other)(place);
export const date = (at) => new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds) {
  const [size, unit] = UNITS.find(([each]) => seconds % each === 0);
  return measure(seconds / size, unit);
}

export function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  // A push rounds in the same way: see `time_left` in games/notices/wording.py.
  const minutes = Math.round(seconds / 60), hours = Math.round(seconds / 3600);
  if (minutes < 48 * 60) {
    const left = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
    return left.minutes ? t("{hours} h {minutes} min", left) : t("{hours} h", left);
  }
  const left = { count: Math.floor(hours / 24), hours: hours % 24 };
  return left.hours ? tn("{count} day {hours} h", "{count} days {hours} h", left) : measure(left.count, "day");
}

export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);
export const vacationApplies = (game) => game.allow_vacation && game.clock.turn_seconds >= VACATION_TURN_SECONDS;

export function ratedWords({ rated, unrated_because, tournament }) {
  if (rated) return t("This game is rated.");
  if (tournament && unrated_because === "not_asked") return t("This game is not rated: its tournament is not.");
  return UNRATED[unrated_because] ?? t("This game is not rated.");
}
