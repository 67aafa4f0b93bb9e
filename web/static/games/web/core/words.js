// Numbers, times and bids in plain English.
const FACES = ["", "one", "two", "three", "four", "five", "six"];
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];
const UNRATED = {
  not_asked: "the host did not ask for it",
  guest: "a guest has a seat",
  bot: "a bot has a seat",
  app: "one of its players belongs to an app",
  program: "people and programs share the table",
  same_opponents: "two of its players had already started three rated games together within a day",
  cancelled: "it was cancelled",
  sat_out: "a player left without making a move",
};
export const VACATION_TURN_SECONDS = 43200;

export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const diceCount = (count) => plural(count, "die", "dice");
export const stakeCount = (rules, count) => (rules.lives ? plural(count, "life", "lives") : diceCount(count));
export const isStar = (face, rules) => face === 1 && rules?.ones === "stars";
export const faces = (face, rules) => (isStar(face, rules) ? "stars" : face === 6 ? "sixes" : `${FACES[face]}s`);
export const handWords = (dice, rules) => dice.map((face) => (isStar(face, rules) ? "star" : face)).join(", ");

export function bidWords({ quantity, face, pure }, rules) {
  if (isStar(face, rules)) return plural(quantity, "star");
  if (pure && face !== 1) return plural(quantity, `pure ${FACES[face]}`, `pure ${faces(face)}`);
  return plural(quantity, FACES[face], faces(face));
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const ordinal = (place) => place + (["", "st", "nd", "rd"][place % 100 > 20 ? place % 10 : place % 100] ?? "th");
export const date = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds) {
  const [size, unit] = UNITS.find(([each]) => seconds % each === 0);
  return plural(seconds / size, unit);
}

export function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  // A push rounds in the same way: see `time_left` in games/notices/wording.py.
  const minutes = Math.round(seconds / 60), hours = Math.round(seconds / 3600);
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
  return `${Math.floor(hours / 24)} days${hours % 24 ? ` ${hours % 24} h` : ""}`;
}

export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);
export const vacationApplies = (game) => game.allow_vacation && game.clock.turn_seconds >= VACATION_TURN_SECONDS;

export function ratedWords({ rated, unrated_because, tournament }) {
  const why = tournament && unrated_because === "not_asked" ? "its tournament is not" : UNRATED[unrated_because];
  return rated ? "This game is rated." : `This game is not rated${why ? `: ${why}` : ""}.`;
}
