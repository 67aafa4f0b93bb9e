// What the faces do at this table, as the server tells it.

/** `round` may also be an outcome. */
export const guideTo = (view, round) => view.guide.rounds.find(({ ones_wild }) => ones_wild === round.ones_wild);

/** A test for the dice that counted towards an outcome's bid, or null if the round was void. */
export function countedIn(view, outcome) {
  if (outcome.count === null) return null;
  const { faces } = guideTo(view, outcome);
  return (die) => die === outcome.bid.face || faces.some(({ face, wild }) => wild && face === die);
}
