// Numbers, times and bids in plain English.
const FACES = ["", "one", "two", "three", "four", "five", "six"];
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];

export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const diceCount = (count) => plural(count, "die", "dice");
export const faces = (face) => (face === 6 ? "sixes" : `${FACES[face]}s`);
export const bidWords = ({ quantity, face }) => plural(quantity, FACES[face], faces(face));
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const ordinal = (place) => place + (["", "st", "nd", "rd"][place] ?? "th");
export const date = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds) {
  const [size, unit] = UNITS.find(([each]) => seconds % each === 0);
  return plural(seconds / size, unit);
}

export function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const hours = Math.floor(seconds / 3600), minutes = Math.floor(seconds / 60) % 60;
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours) return minutes ? `${hours} h ${minutes} min` : `${hours} h`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function terms(game) {
  const name = game.house_rules.length && game.rules.preset === "classic" ? "house" : game.rules.preset;
  return `${capital(name)} rules · ${duration(game.clock.turn_seconds)} a turn${game.rated ? " · rated" : ""}`;
}
