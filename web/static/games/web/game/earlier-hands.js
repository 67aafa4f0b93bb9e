// Hands as they were part-way through a round of an ended game. The log has only those at the reveal, so the seed gives the rest.
import { rollDice } from "./fairness.js";
import { handsOf, showingsOf } from "./scene.js";

export function handsAt(view, log, { round, outcome }) {
  const revealed = handsOf(log, round.number);
  if (outcome || view.rules.reroll === "off") return revealed;
  const { salt } = log.find(({ type }) => type === "game_started").data;
  return Object.fromEntries(Object.entries(revealed).map(([seat, { length }]) => {
    const showings = showingsOf(round, Number(seat)), shown = showings.flat();
    const label = showings.length ? `${round.number}:${seat}:${showings.length}` : `${round.number}:${seat}`;
    return [seat, [...shown, ...rollDice(view.fairness.seed, salt, label, length - shown.length)]];
  }));
}
