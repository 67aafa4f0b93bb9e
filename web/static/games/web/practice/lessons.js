// What a guided game says about the moves that classic lacks. A lesson is [title, text, topic], and a topic is taught once.
import { t, tn } from "../core/language.js";
import { isPaso } from "../game/hand-worth.js";

const canBidOnes = (legal) => legal.bids.some(({ face }) => face === 1);

/** These change what the turn's buttons do, so they are said whenever they apply. */
function warning({ you, round }) {
  if (round.passes?.at(-1)?.after === round.bids.length) {
    return [t("A bot has passed."), t("It claims five different faces, five alike, or three and two. Raise the bid that still stands, or doubt the pass. Whoever is wrong loses a die.")];
  }
  if (you.blind) return [t("A blind round."), t("This is obligar: only players with one die see their hand. Ones are not wild and the opening face is locked, so expect one die in six to match.")];
  if (round.palifico) return [t("A player is down to one die."), t("For this round ones are not wild, the opening face is locked, and nobody may say exact. Only the number can rise.")];
  return null;
}

/** In the order in which they are taught, one at each turn: the rarer chances come first. */
function topics({ you: { dice, legal }, round, rules }) {
  const standing = round.bids.at(-1);
  return [
    legal.direction && [t("Choose the direction."), t("You open, so you choose which way the turn passes in this round. Then bid how many of one face lie under all the cups. Ones are wild."), "direction"],
    legal.pass && [t("You may pass."), isPaso(dice)
      ? t("In place of raising, Pass claims five different faces, five alike, or three and two. You hold such a hand, so whoever doubts you loses a die.")
      : t("In place of raising, Pass claims five different faces, five alike, or three and two. Yours would be a bluff, and costs a die if it is doubted."), "pass"],
    legal.show && [t("Show dice, and roll again."), t("With a bid you may show some of your dice, so tap those that match it. They stay face up, and the rest are rolled again. Stars count as any face."), "show"],
    standing?.pure && [t("The bid is pure."), t("Ones do not count towards it. Raise it with another pure bid, or make ones wild again by bidding twice as many."), "breaking"],
    legal.pure_bids?.length > 0 && [t("Wild or pure."), standing
      ? t("Ones count as any face, unless a bid is pure (zhai). With Pure on, you need only the same number as the last bid, of any face.")
      : t("Ones count as any face, unless you turn on Pure (zhai). Open with at least two more than the number of players, or one more if pure."), "pure"],
    legal.exact && [t("Say exact."), t("Press Exact (calza) if you think that the count is precisely the bid. If so you regain a lost die, and if not you lose one."), "exact"],
    rules.ones === "aces" && canBidOnes(legal) && [t("Bid on aces."), t("Ones are wild, and can be bid too. Switching to ones halves the number, rounding up. Switching back doubles it and adds one."), "aces"],
    rules.ones === "stars" && canBidOnes(legal) && [t("Bid on stars."), t("A bid on stars counts only stars, and ranks just below twice as many of a number. So 2 stars beat 3 sixes, and 4 twos beat 2 stars."), "stars"],
    rules.callers === "doubled" && [t("Anyone may call."), t("You need not wait for your turn to press Liar! A call out of turn costs its loser two lives in place of one."), "callers"],
    rules.exact_callers === "anyone" && [t("Exact out of turn."), t("You need not wait for your turn to press Exact. You may say it to any bid but your own."), "exact_callers"],
    rules.patterns === "on" && [t("Special hands."), t("Five different faces count as none at all. Five dice that all match the bid count as six."), "patterns"],
    standing && [t("Raise, or call liar."), t("Raise with a larger number of any face, or the same number of a higher face. If you doubt the last bid, press Liar!"), "raise"],
    !standing && [t("Make a bid."), t("A bid says how many of one face lie among all {dice} dice, and you see only your own. Ones count as any face.", { dice: round.dice_in_play }), "open"],
  ].filter(Boolean);
}

/** `taught` gives, by topic, the turn at which it was explained. */
export function lessonOnTurn(view, taught) {
  return warning(view) ?? topics(view).find(([, , topic]) => (taught[topic] ?? view.turn.number) === view.turn.number);
}

export function lessonWhileWaiting({ you, rules, round: latest }, { round }) {
  if (round.number > 2) return null;
  // While earlier moves are still being shown, nothing is on offer.
  const open = round === latest && you.out_of_turn;
  if (open?.call) return [t("You may call now."), t("It is not your turn, but anyone may press Liar! A call out of turn costs its loser two lives.")];
  if (open?.exact) return [t("You may say exact now."), t("It is not your turn, but anyone may press Exact if they think that the count is precisely the bid.")];
  return round.number === 1 && [t("A bot's turn."), rules.lives
    ? tn("You each have five dice and {count} life, and see only your own dice. A bid says how many of one face lie under all the cups.", "You each have five dice and {count} lives, and see only your own dice. A bid says how many of one face lie under all the cups.", { count: rules.lives })
    : t("You each have five dice, and see only your own. A bid says how many of one face lie under all the cups.")];
}

export function lessonOnReveal({ rules }, outcome) {
  if (outcome.count === null) return null;
  if (outcome.doubted_pass) return [t("The pass was doubted."), t("Only the passer's hand matters. If it is five different faces, five alike, or three and two, the doubter loses a die. If not, the passer does.")];
  if (outcome.ended_by === "exact") return [t("Was it exact?"), t("If the count is precisely the bid, whoever said exact regains a lost die. If not, they lose one.")];
  if (outcome.number > 1) return null;
  if (rules.lives) return [t("Count the dice."), t("Whoever was wrong loses a life, or two after a call out of turn, and keeps their dice. Five different faces count as none, and five that match as six.")];
  if (rules.penalty === "boxed") return [t("Count the dice."), t("Whoever was wrong loses as many dice as the bid was off by. If it was precisely right, everyone but the bidder loses one. The winner opens next.")];
  return [t("Count the dice."), t("If the bid is there, the caller loses a die. If not, the bidder does. The loser opens the next round, and the last player with dice wins.")];
}
