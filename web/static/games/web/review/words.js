// Odds, advice and verdicts in plain sentences.
import { number, t, tc, tn } from "../core/language.js";
import { bidWords, sentences } from "../core/words.js";
import { isYou, nameOf } from "../game/story.js";

const GRADES = {
  best: t("Master's move"),
  good: tc("move", "Good"),
  inaccuracy: t("Inaccuracy"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
};
export const gradeWords = (grade) => GRADES[grade] ?? grade;

const inPercent = (share) => number(share, { style: "percent" });

/** Only what is certain is called 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return `<${inPercent(0.01)}`;
  return chance < 1 && chance >= 0.995 ? `>${inPercent(0.99)}` : inPercent(Math.round(chance * 100) / 100);
}

/** A move's chances, with a decimal if they would otherwise look the same. */
export function fromAndTo({ chance_before, chance_after }) {
  const finely = (chance) => number(chance, { style: "percent", minimumFractionDigits: 1 });
  const write = percent(chance_before) === percent(chance_after) ? finely : percent;
  return { before: write(chance_before), after: write(chance_after) };
}

/** A change in a chance, in percentage points. */
function size(change) {
  const points = Math.abs(change) * 100;
  return Number(points.toFixed(points < 1 ? 1 : 0));
}
export const points = (change) => tn("{size} point", "{size} points", { count: size(change), size: number(size(change)) });
export const signedPoints = (change) => (size(change) ? `${change < 0 ? "−" : "+"}${number(size(change))}` : "0");

const outline = ({ type, quantity, face, pure, show = [] }) => [type, quantity, face, Boolean(pure) && face !== 1, show.toSorted()].join();
export const sameMove = (a, b) => outline(a) === outline(b);

/** `doubting` says that a call would doubt a pass. */
export function moveName(move, rules, doubting) {
  if (move.type === "call") return doubting ? t("Doubt the pass") : t("Call liar");
  if (move.type !== "bid") return move.type === "pass" ? tc("move", "Pass") : t("Say exact");
  const bid = bidWords(move, rules);
  return move.show?.length ? t("Bid {bid}, showing {shown}", { bid, shown: move.show.length }) : t("Bid {bid}", { bid });
}

// What master nearly always does, and what it mostly does.
const MASTER_DOES = {
  call: [t("Master calls here."), t("Master mostly calls here.")],
  doubt: [t("Master doubts the pass here."), t("Master mostly doubts the pass here.")],
  exact: [t("Master says exact here."), t("Master mostly says exact here.")],
  pass: [t("Master passes here."), t("Master mostly passes here.")],
};

export function masterDoes(advice, standing, rules, doubting) {
  if (!advice.length) return "";
  const bids = advice.filter(({ move }) => move.type === "bid");
  const raising = bids.reduce((sum, { probability }) => sum + probability, 0);
  const other = advice.find(({ move }) => move.type !== "bid") ?? { probability: 0 };
  const share = Math.max(raising, other.probability), mostly = share < 0.95;
  if (other.probability >= raising) return MASTER_DOES[doubting && other.move.type === "call" ? "doubt" : other.move.type][mostly ? 1 : 0];
  const several = bids.length > 1, bid = bidWords(bids[0].move, rules);
  if (!standing) return several ? t("Master most often opens with {bid}.", { bid }) : t("Master opens with {bid}.", { bid });
  if (mostly) return several ? t("Master mostly raises here, most often to {bid}.", { bid }) : t("Master mostly raises here, to {bid}.", { bid });
  return several ? t("Master raises here, most often to {bid}.", { bid }) : t("Master raises here, to {bid}.", { bid });
}

function tellTruth(own, odds) {
  if (odds === 1) return own ? t("Given your hand, that bid had to be true.") : t("Given their hand, that bid had to be true.");
  if (odds === 0) return own ? t("Given your hand, that bid could not be true.") : t("Given their hand, that bid could not be true.");
  const chance = percent(odds);
  return own ? t("Given your hand, that bid was true {chance} of the time.", { chance }) : t("Given their hand, that bid was true {chance} of the time.", { chance });
}

function tellExactness(own, odds) {
  const chance = percent(odds);
  return own ? t("Given your hand, that bid was exact {chance} of the time.", { chance }) : t("Given their hand, that bid was exact {chance} of the time.", { chance });
}

function tellDeed(view, { seat, move, odds, exact_odds, standing, doubts_pass }) {
  const own = isYou(view, seat), name = nameOf(view, seat);
  if (move.type === "pass") {
    if (!odds) return own ? t("You passed as a bluff.") : t("{name} passed as a bluff.", { name });
    return own ? t("You passed, with the hand that a pass claims.") : t("{name} passed, with the hand that a pass claims.", { name });
  }
  if (doubts_pass) {
    const rarity = t("A fair roll gives such a hand {chance} of the time.", { chance: percent(odds) });
    return [own ? t("You doubted a pass.") : t("{name} doubted a pass.", { name }), rarity];
  }
  const values = { name, bid: bidWords(move.type === "bid" ? move : standing, view.rules) };
  if (move.type === "bid") return [own ? t("You bid {bid}.", values) : t("{name} bid {bid}.", values), tellTruth(own, odds)];
  if (move.type === "call") return [own ? t("You called liar on {bid}.", values) : t("{name} called liar on {bid}.", values), tellTruth(own, odds)];
  return [own ? t("You said exact to {bid}.", values) : t("{name} said exact to {bid}.", values), tellExactness(own, exact_odds)];
}

const MADE_BY = {
  stand_in: t("The stand-in made this move."),
  standing_order: t("A standing order made this move."),
};

function tellVerdict({ rules }, { move, advice, grade, standing, doubts_pass }) {
  const same = grade === "best" && advice.find((each) => sameMove(each.move, move));
  if (!same) return masterDoes(advice, standing, rules, doubts_pass);
  return same.probability < 0.95 ? t("Master does the same {chance} of the time.", { chance: percent(same.probability) }) : t("Master does the same.");
}

export function tellChances(view, move) {
  if (!move.grade) return "";
  const own = isYou(view, move.seat), chance = percent(move.chance_after);
  if (move.loss < 0.001) return own ? t("Your chance of winning the game was {chance}.", { chance }) : t("Their chance of winning the game was {chance}.", { chance });
  return own
    ? t("It took your chance of winning the game from {before} to {after}.", fromAndTo(move))
    : t("It took their chance of winning the game from {before} to {after}.", fromAndTo(move));
}

/** `reviewed.standing` is the bid that the move answered, if any. In `brief`, the reason stands in for the odds. */
export function tellMove(view, reviewed, brief) {
  const shown = reviewed.move.show?.length, deed = tellDeed(view, reviewed);
  // These reasons say no more than the odds do.
  const why = !["bid_chance", "exact_chance"].includes(reviewed.why_reason?.reason) && reviewed.why;
  return sentences(
    brief && why ? deed[0] : deed,
    why,
    MADE_BY[reviewed.made_by],
    reviewed.out_of_turn && t("That was out of turn."),
    shown && tn("One die was shown, and the rest were rolled again.", "{count} dice were shown, and the rest were rolled again.", { count: shown }),
    !reviewed.why_reason?.values.better && tellVerdict(view, reviewed),
  );
}

/** Names whichever pushed hardest towards the result. */
export function whatDecided(view, { seat, start, end, loss, gifts, luck, forfeits }) {
  const own = isYou(view, seat), name = nameOf(view, seat);
  if (view.winner === null) return t("The game was cancelled, so nothing decided it.");
  const won = end > start, most = (won ? Math.max : Math.min)(gifts - loss, luck, forfeits);
  const called = view.last_round?.ended_by === "time" && view.seats[seat].dice_count > 0;
  if (most === forfeits && called) {
    if (won) return own ? t("You won when time was called.") : t("{name} won when time was called.", { name });
    return own ? t("You lost when time was called.") : t("{name} lost when time was called.", { name });
  }
  if (most === forfeits) {
    if (won) return own ? t("You won because someone left.") : t("{name} won because someone left.", { name });
    return own ? t("You lost by leaving.") : t("{name} lost by leaving.", { name });
  }
  if (most === luck) {
    if (won) return own ? t("You won more by good luck than by play.") : t("{name} won more by good luck than by play.", { name });
    return own ? t("You lost more by bad luck than by play.") : t("{name} lost more by bad luck than by play.", { name });
  }
  if (won) return own ? t("You won more by your play than by luck.") : t("{name} won more by their play than by luck.", { name });
  return own ? t("You lost more by your play than by luck.") : t("{name} lost more by their play than by luck.", { name });
}
