// Deals an exported game again from its seed, as docs/fairness.md describes.
// crypto.subtle is missing on plain http, so the hash comes from a library.
import "../vendor/sha256.js";
import { t } from "../core/language.js";
import { note, notesOn } from "../core/storage.js";
import { isPaso, worth } from "./hand-worth.js";
import { placesAreRight } from "./time-called.js";

const { sha256 } = globalThis;

function* draws(seed, salt, label, below) {
  for (let block = 0; ; block++) {
    for (const byte of sha256.hmac.array(seed, `${salt}:${label}:${block}`)) {
      if (byte < 256 - (256 % below)) yield byte % below;
    }
  }
}

const bytesOf = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

/** The faces drawn under a label, lowest first. `seed` and `salt` are in hex. */
export function rollDice(seed, salt, label, count) {
  const rolls = draws(bytesOf(seed), salt, label, 6);
  return Array.from({ length: count }, () => 1 + rolls.next().value).sort();
}

function demand(holds, fault) {
  if (!holds) throw new Error(fault);
}

const spell = (hands) => hands?.map(({ seat, dice }) => `${seat}:${dice}`).join(" ");

const showsBy = (bids, seat) => bids.filter((bid) => bid.seat === seat && bid.show?.length).map(({ show }) => show);
const noteName = (round, rerolls) => (rerolls ? `${round}:${rerolls}` : round);

/** Keeps each hand as it was first seen: the one dealt, and the one after each re-roll. A blind player sees none. */
export function noteHand({ id, you, round }) {
  if (!round || !you?.dice.length) return;
  const name = noteName(round.number, showsBy(round.bids, you.seat).length), { hands } = notesOn(id);
  if (!hands?.[name]) note(id, { hands: { ...hands, [name]: { seat: you.seat, dice: you.dice } } });
}

/** Every hand that a seat held in a round, from the deal to the reveal. `roll(label, count)` draws dice. */
function handsHeld(roll, number, seat, count, bids) {
  let hidden = roll(`${number}:${seat}`, count);
  const shown = [], hands = [[...hidden]];
  showsBy(bids, seat).forEach((show, index) => {
    for (const die of show) {
      demand(hidden.includes(die), t("A die that was shown in round {number} was not in its player's hand.", { number }));
      shown.push(...hidden.splice(hidden.indexOf(die), 1));
    }
    hidden = roll(`${number}:${seat}:${index + 1}`, hidden.length);
    hands.push([...shown, ...hidden].sort());
  });
  return hands;
}

/** The bids of each round, as the log has them. */
function loggedBids(events) {
  const rounds = [];
  for (const { type, data } of events) {
    if (type === "round_started") rounds.push([]);
    if (type === "bid_placed") rounds.at(-1).push(data);
  }
  return rounds;
}

function checkCount(number, outcome, hands, rules) {
  if (outcome.count === null) return;
  const worths = hands.map(({ dice }) => worth(dice, outcome.bid.face, outcome.ones_wild, rules));
  const agreed = outcome.hands.every(({ counts }, index) => (counts ?? worths[index]) === worths[index]);
  demand(agreed && outcome.count === worths.reduce((sum, each) => sum + each, 0), t("Round {number} was miscounted.", { number }));
  const pass = outcome.doubted_pass;
  demand(!pass || pass.held === isPaso(hands.find(({ seat }) => seat === pass.seat).dice), t("The pass in round {number} was misjudged.", { number }));
}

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
  demand(/^[0-9a-f]{64}$/.test(record.fairness.seed), t("The record has no seed."));
  const seed = bytesOf(record.fairness.seed);
  demand(sha256(seed) === commitment, t("The seed does not match the commitment."));
  demand((notes.commitment ?? commitment) === commitment, t("The commitment is not the one that this browser noted."));
  const withdrawn = Boolean(notes.entropy) && !entropy.includes(notes.entropy);
  demand(!withdrawn || wasWithdrawn(record.events, notes.entropy), t("The entropy that this browser sent was left out."));
  if (record.events[0].data.seats_by_lot) {
    const lots = record.seats.map(({ player }) => sha256.hmac(seed, `seat:${player.id}`));
    demand(lots.join() === lots.toSorted().join(), t("The players are not in the seats that the seed draws for them."));
  }

  const salt = sha256(entropy.join("\n"));
  const opener = draws(seed, salt, "opener", record.seats.length).next().value;
  demand(record.rounds[0]?.opener === opener, t("The wrong player opened the game."));
  const logged = record.events.filter(({ type }) => type === "round_ended").map(({ data }) => data);
  demand(logged.length === record.rounds.length, t("The log and the list of rounds differ in length."));

  const roll = (label, count) => rollDice(record.fairness.seed, salt, label, count);
  // Each seat's lives, or its dice at a table without lives.
  const { rules } = record, held = record.seats.map(() => rules.lives || rules.dice), bids = loggedBids(record.events);
  let dice = 0;
  logged.forEach((outcome, index) => {
    const number = index + 1, round = record.rounds[index];
    const courses = held.map((left, seat) => handsHeld(roll, number, seat, left && rules.lives ? rules.dice : left, bids[index]));
    const hands = courses.map((course, seat) => ({ seat, dice: course.at(-1) })).filter((hand) => hand.dice.length);
    for (const shown of [outcome.hands, round.hands, round.outcome?.hands]) {
      demand(spell(shown) === spell(hands), t("The dice of round {number} are not those that the seed deals.", { number }));
    }
    for (const [name, seen] of Object.entries(notes.hands ?? {})) {
      const [seenIn, rerolls = 0] = name.split(":").map(Number);
      demand(seenIn !== number || String(courses[seen.seat]?.[rerolls]) === String(seen.dice), t("You were shown other dice in round {number}.", { number }));
    }
    checkCount(number, outcome, hands, rules);
    for (const { seat, delta } of outcome.changes) held[seat] += delta;
    dice += hands.flatMap((hand) => hand.dice).length;
  });
  const called = logged.at(-1)?.ended_by === "time" && record.winner !== null;
  demand(!called || placesAreRight(record, held, opener), t("The places do not follow from the dice and clocks when time was called."));
  const last = Math.max(0, ...Object.keys(notes.hands ?? {}).map((name) => parseInt(name, 10)));
  demand(last <= logged.length, t("Round {number}, which you played, is missing.", { number: last }));
  return { dice, rounds: logged.length, withdrawn };
}

/** Throws unless the record that was checked is of the game, players and places that the page shows. */
export function checkSameGame(record, view) {
  const outline = ({ fairness, winner, seats }) => JSON.stringify([fairness.commitment, winner, seats.map(({ player, place }) => [player.id, place])]);
  demand(outline(record) === outline(view), t("The record and this page disagree about the game, its players or their places."));
}
