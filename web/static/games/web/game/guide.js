// What the faces do at this table, as the server tells it.

/** `round` may also be an outcome. */
export const guideTo = (view, round) => view.guide.rounds.find(({ ones_wild }) => ones_wild === round.ones_wild);

/** "straight" or "five" if a pattern changed what a seat's hand added to the count. */
export function patternOf(outcome, seat) {
  const hand = outcome.hands.find((each) => each.seat === seat);
  if (hand?.counts === undefined || outcome.doubted_pass) return null;
  if (hand.counts > hand.dice.length) return "five";
  return hand.dice.length === 5 && new Set(hand.dice).size === 5 ? "straight" : null;
}

/** A test for a seat's dice that counted towards an outcome's bid, or null if the count decided nothing. */
export function countedIn(view, outcome, seat) {
  if (outcome.count === null || outcome.doubted_pass) return null;
  if (patternOf(outcome, seat) === "straight") return () => false;
  const faces = outcome.ones_wild ? guideTo(view, outcome).faces : [];
  return (die) => die === outcome.bid.face || faces.some(({ face, wild }) => wild && face === die);
}
