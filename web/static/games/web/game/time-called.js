// Why the places are as they are when time was called, and a check that they should be.
import { number, t } from "../core/language.js";
import { stakeCount, timeLeft } from "../core/words.js";

export const placing = (rules) => (rules.lives
  ? t("Places go by lives left, then by less clock used, then in turn from the first opener.")
  : t("Places go by dice held, then by less clock used, then in turn from the first opener."));

/** What a seat has left to lose. */
export const stakeOf = (seat) => seat.lives ?? seat.dice_count;

/** To the millisecond where a rougher figure would make two different times look alike. */
function clockWords(used, others) {
  const alike = others.some((other) => other !== used && timeLeft(other) === timeLeft(used));
  return alike ? t("{seconds} s", { seconds: number(used / 1000, { minimumFractionDigits: 3 }) }) : timeLeft(used);
}

/** What placed a seat that was still in, or nothing if time was not called on it. */
export function placedBy(view, log, seat) {
  const called = log.findLast(({ type }) => type === "time_called")?.data;
  if (!called?.places.some((each) => each.seat === seat)) return null;
  const stake = stakeOf(view.seats[seat]), held = stakeCount(view.rules, stake), used = called.clock_used_ms[seat];
  const level = view.seats.filter((each) => each.seat !== seat && stakeOf(each) === stake).map((each) => called.clock_used_ms[each.seat]);
  if (called.stalled?.includes(seat)) return t("{stake}, placed behind the rest for stalling: {time} of clock used", { stake: held, time: timeLeft(used) });
  if (!level.length) return held;
  const values = { stake: held, time: clockWords(used, level) };
  return level.includes(used) ? t("{stake}, {time} of clock used, placed by seat", values) : t("{stake}, {time} of clock used", values);
}

/** `held` is each seat's dice, or lives, at the end, as worked out from the rounds. */
export function placesAreRight(record, held, opener) {
  const { places, clock_used_ms: used } = record.events.findLast(({ type }) => type === "time_called").data;
  const fromOpener = (seat) => (seat - opener + held.length) % held.length;
  const stillIn = [...held.keys()].filter((seat) => held[seat] > 0);
  const others = (seat) => stillIn.reduce((sum, each) => sum + used[each], 0) - used[seat];
  const stalled = (seat) => record.rules_version >= 2 && used[seat] * held.length > record.clock.game_seconds * 1000 &&
    used[seat] * (stillIn.length - 1) > 2 * others(seat);
  const ranked = [...stillIn]
    .sort((a, b) => stalled(a) - stalled(b) || held[b] - held[a] || used[a] - used[b] || fromOpener(a) - fromOpener(b));
  return record.winner === ranked[0] && places.length === ranked.length &&
    ranked.every((seat, index) => places[index].seat === seat && places[index].place === index + 1 && record.seats[seat].place === index + 1);
}
