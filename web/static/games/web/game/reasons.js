// Why a reveal's count and losses are what they are, where the dice alone do not show it.
import { patternOf } from "./guide.js";

export const PASS_CLAIM = "A pass claims five different faces, five alike, or three and two.";

const PATTERNS = {
  straight: { label: "Straight: 0", reason: "Five different faces count as none." },
  five: { label: "All five: 6", reason: "Five dice that all match count as six." },
};

/** A short label for a hand whose pattern changed its worth. */
export const patternWords = (outcome, seat) => PATTERNS[patternOf(outcome, seat)]?.label;

export function whyTheCount(outcome) {
  const { bid, hands } = outcome;
  const patterns = new Set(hands.map(({ seat }) => patternOf(outcome, seat)));
  return [
    bid.pure && bid.face !== 1 && "The bid was pure, so ones do not count.",
    ...[...patterns].map((pattern) => PATTERNS[pattern]?.reason),
  ].filter(Boolean);
}

export function whyTheLoss(rules, { ended_by, bid, count, out_of_turn }) {
  if (ended_by !== "call") return [];
  const gap = Math.abs(count - bid.quantity);
  return [
    rules.penalty === "boxed" && gap === 0 && "The bid was exactly right, so everyone but the bidder loses.",
    rules.penalty !== "one" && gap > 1 && `The loser pays the difference of ${gap}, or all that they have left.`,
    rules.callers === "doubled" && out_of_turn && "A call out of turn costs its loser double.",
  ].filter(Boolean);
}
