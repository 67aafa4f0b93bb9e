// Deals an exported game again from its seed, as docs/fairness.md describes.
// crypto.subtle is missing on plain http, so the hash comes from a library.
import "../vendor/sha256.js";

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

/** Throws at the first false thing. `notes` is what this browser saw while the game was on. */
export function checkDice(record, notes) {
  const { commitment, entropy } = record.fairness;
  demand(/^[0-9a-f]{64}$/.test(record.fairness.seed), "The record has no seed.");
  const seed = record.fairness.seed.match(/../g).map((pair) => parseInt(pair, 16));
  demand(sha256(seed) === commitment, "The seed does not match the commitment.");
  demand((notes.commitment ?? commitment) === commitment, "The commitment is not the one that this browser noted.");
  demand(!notes.entropy || entropy.includes(notes.entropy), "The entropy that this browser sent was left out.");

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
  const last = Math.max(0, ...Object.keys(notes.hands ?? {}));
  demand(last <= logged.length, `Round ${last}, which you played, is missing.`);
  return { dice, rounds: logged.length };
}
