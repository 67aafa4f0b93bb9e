// How long a game should take, from the turns that the server expects of its seats and rules.
import { QUIET_TURN_SECONDS } from "./clock-words.js";

// People are taken to answer in a sixth of a turn: 10 seconds, 10 minutes or 4 hours at the named paces.
const SHARE_OF_TURN = 1 / 6;
const QUICKEST_ANSWER = 5;
// A bot answers at once, but its move is shown for so many seconds.
const BOT_ANSWER = 1.2;
const WAKING = 16 * 3600, NIGHT = 8 * 3600;

function expectedTurns({ options }, seats, rules) {
  const terms = options.map(({ name, values }) => values.find(({ value }) => value === rules[name]).turns);
  return terms.reduce((turns, { factor, power }) => turns * factor * (seats * rules.dice) ** power, 1);
}

/** In seconds, as if there were no limit. `cutShort` says that the limit should come first. */
export function estimate({ book, seats, rules, bots = 0 }, { turn_seconds, bank_seconds = 0, game_seconds }) {
  const turns = expectedTurns(book, seats, rules), people = seats - bots;
  const lasting = (seconds) => (turns / seats) * (people * seconds + bots * BOT_ANSWER);
  const answer = Math.max(QUICKEST_ANSWER, turn_seconds * SHARE_OF_TURN);
  // A live game is played in one sitting, and an answer that takes a night has sleep in it already.
  const nights = turn_seconds >= QUIET_TURN_SECONDS && answer < NIGHT ? Math.floor(lasting(answer) / WAKING) : 0;
  const usual = lasting(answer) + nights * NIGHT;
  return {
    turns: turns < 100 ? Math.round(turns) : Number(turns.toPrecision(2)),
    answer,
    nights,
    usual,
    slowest: lasting(turn_seconds) + people * bank_seconds,
    cutShort: Boolean(game_seconds) && game_seconds < usual,
  };
}
