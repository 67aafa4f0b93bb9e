// Why a reveal's count and losses are what they are, where the dice alone do not show it.
import { t } from "../core/language.js";
import { patternOf } from "./guide.js";

export const PASS_CLAIM = t("A pass claims five different faces, five alike, or three and two.");

const PATTERNS = {
  straight: { label: t("Straight: 0"), reason: t("Five different faces count as none.") },
  five: { label: t("All five: 6"), reason: t("Five dice that all match count as six.") },
};

/** A short label for a hand whose pattern changed its worth. */
export const patternWords = (outcome, seat) => PATTERNS[patternOf(outcome, seat)]?.label;

export function whyTheCount(outcome) {
  const { bid, hands } = outcome;
  const patterns = new Set(hands.map(({ seat }) => patternOf(outcome, seat)));
  return [
    bid.pure && bid.face !== 1 && t("The bid was pure, so ones do not count."),
    ...[...patterns].map((pattern) => PATTERNS[pattern]?.reason),
  ].filter(Boolean);
}

export function whyTheLoss(rules, { ended_by, bid, count, out_of_turn }) {
  if (ended_by !== "call") return [];
  const gap = Math.abs(count - bid.quantity);
  return [
    rules.penalty === "boxed" && gap === 0 && t("The bid was exactly right, so everyone but the bidder loses."),
    rules.penalty !== "one" && gap > 1 && t("The loser pays the difference of {gap}, or all that they have left.", { gap }),
    rules.callers === "doubled" && out_of_turn && t("A call out of turn costs its loser double."),
  ].filter(Boolean);
}
