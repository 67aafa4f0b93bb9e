// Deals an exported game again from its seed, as docs/fairness.md describes.
// crypto.subtle is missing on plain http, so the hash comes from a library.
import "../vendor/sha256.js";
import { placesAreRight } from "./time-called.js";

const { sha256 } = globalThis;

function* draws(seed, salt, label, below) {
  for (let block = 0; ; block++) {
    for (const byte of sha256.hmac.array(seed, `${salt}:${label}:${block}`)) {
      if (byte < 256 - (256 % below)) yield byte % below;
    }
  }
}

function demand(holds, fault) {
  if (!holds) throw new Error(fault);
}

const spell = (hands) => hands?.map(({ seat, dice }) => `${seat}:${dice}`).join(" ");

/** Whether the log shows this entropy given, and then taken away with its seat or replaced. */
function wasWithdrawn(events, entropy) {
  const given = [""];
  return events.some(({ type, data }) => {
    if (type === "player_joined") given.push(data.entropy);
    if (type === "player_left") return given.splice(data.seat, 1)[0] === entropy && !data.reseated;
    return type === "entropy_set" && given.splice(data.seat, 1, data.entropy)[0] === entropy;
  });
}

/** Throws at the first false thing. `notes` is what this browser saw while the game was on. */
export function checkDice(record, notes) {
  const { commitment, entropy } = record.fairness;
  demand(/^[0-9a-f]{64}$/.test(record.fairness.seed), "The record has no seed.");
  const seed = record.fairness.seed.match(/../g).map((pair) => parseInt(pair, 16));
  demand(sha256(seed) === commitment, "The seed does not match the commitment.");
  demand((notes.commitment ?? commitment) === commitment, "The commitment is not the one that this browser noted.");
  const withdrawn = Boolean(notes.entropy) && !entropy.includes(notes.entropy);
  demand(!withdrawn || wasWithdrawn(record.events, notes.entropy), "The entropy that this browser sent was left out.");
  if (record.events[0].data.seats_by_lot) {
    const lots = record.seats.map(({ player }) => sha256.hmac(seed, `seat:${player.id}`));
    demand(lots.join() === lots.toSorted().join(), "The players are not in the seats that the seed draws for them.");
  }

  const salt = sha256(entropy.join("\n"));
  const opener = draws(seed, salt, "opener", record.seats.length).next().value;
  demand(record.rounds[0]?.opener === opener, "The wrong player opened the game.");
  const logged = record.events.filter(({ type }) => type === "round_ended").map(({ data }) => data);
  demand(logged.length === record.rounds.length, "The log and the list of rounds differ in length.");

  const held = record.seats.map(() => record.rules.dice);
  let dice = 0;
  logged.forEach((outcome, index) => {
    const number = index + 1, round = record.rounds[index];
    const hands = held.map((count, seat) => {
      const rolls = draws(seed, salt, `${number}:${seat}`, 6);
      return { seat, dice: Array.from({ length: count }, () => 1 + rolls.next().value).sort() };
    }).filter((hand) => hand.dice.length);
    for (const shown of [outcome.hands, round.hands, round.outcome?.hands]) {
      demand(spell(shown) === spell(hands), `The dice of round ${number} are not those that the seed deals.`);
    }
    const seen = notes.hands?.[number];
    demand(!seen || hands.some((hand) => spell([hand]) === spell([seen])), `You were shown other dice in round ${number}.`);
    const all = hands.flatMap((hand) => hand.dice);
    const matching = all.filter((die) => die === outcome.bid?.face || (outcome.ones_wild && die === 1));
    demand(outcome.count === null || outcome.count === matching.length, `Round ${number} was miscounted.`);
    for (const { seat, delta } of outcome.changes) held[seat] += delta;
    dice += all.length;
  });
  const called = logged.at(-1)?.ended_by === "time" && record.winner !== null;
  demand(!called || placesAreRight(record, held, opener), "The places do not follow from the dice and clocks when time was called.");
  const last = Math.max(0, ...Object.keys(notes.hands ?? {}));
  demand(last <= logged.length, `Round ${last}, which you played, is missing.`);
  return { dice, rounds: logged.length, withdrawn };
}

/** Throws unless the record that was checked is of the game, players and places that the page shows. */
export function checkSameGame(record, view) {
  const outline = ({ fairness, winner, seats }) => JSON.stringify([fairness.commitment, winner, seats.map(({ player, place }) => [player.id, place])]);
  demand(outline(record) === outline(view), "The record and this page disagree about the game, its players or their places.");
}
