// Odds, advice and verdicts in plain sentences.
import { bidWords, capital } from "../core/words.js";
import { nameOf } from "../game/story.js";

export const ERRORS = ["inaccuracy", "mistake", "blunder"];
const GRADES = { best: "Master's move", good: "Good", inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" };
export const gradeWords = (grade) => GRADES[grade] ?? capital(grade);

/** Only what is certain is called 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** A change in a chance, in percentage points. */
function size(change) {
  const points = Math.abs(change) * 100;
  return Number(points.toFixed(points < 1 ? 1 : 0));
}
export const points = (change) => `${size(change)} ${size(change) === 1 ? "point" : "points"}`;
export const signedPoints = (change) => (size(change) ? `${change < 0 ? "−" : "+"}${size(change)}` : "0");

const outline = ({ type, quantity, face, pure, show = [] }) => [type, quantity, face, Boolean(pure) && face !== 1, show.toSorted()].join();
export const sameMove = (a, b) => outline(a) === outline(b);

/** `doubting` says that a call would doubt a pass. */
export function moveName(move, rules, doubting) {
  if (move.type === "call") return doubting ? "Doubt the pass" : "Call liar";
  if (move.type !== "bid") return move.type === "pass" ? "Pass" : "Say exact";
  return move.show?.length ? `Bid ${bidWords(move, rules)}, showing ${move.show.length}` : `Bid ${bidWords(move, rules)}`;
}

// What master nearly always does, and what it mostly does.
const MASTER_DOES = {
  call: ["Master calls here.", "Master mostly calls here."],
  doubt: ["Master doubts the pass here.", "Master mostly doubts the pass here."],
  exact: ["Master says exact here.", "Master mostly says exact here."],
  pass: ["Master passes here.", "Master mostly passes here."],
};

export function masterDoes(advice, standing, rules, doubting) {
  if (!advice.length) return "";
  const bids = advice.filter(({ move }) => move.type === "bid");
  const raising = bids.reduce((sum, { probability }) => sum + probability, 0);
  const other = advice.find(({ move }) => move.type !== "bid") ?? { probability: 0 };
  const share = Math.max(raising, other.probability), mostly = share < 0.95 ? "mostly " : "";
  if (other.probability >= raising) return MASTER_DOES[doubting && other.move.type === "call" ? "doubt" : other.move.type][mostly ? 1 : 0];
  const often = bids.length > 1 ? "most often " : "", bid = bidWords(bids[0].move, rules);
  return standing ? `Master ${mostly}raises here, ${often}to ${bid}.` : `Master ${often}opens with ${bid}.`;
}

function truth(odds, what, whose) {
  if (odds === 0 || odds === 1) return `which ${odds ? "had to" : "could not"} be ${what} given ${whose} hand`;
  return `which was ${what} ${percent(odds)} of the time given ${whose} hand`;
}

function tellDeed(view, { seat, move, made_by, odds, exact_odds, standing, doubts_pass }) {
  const own = seat === view.you?.seat, name = nameOf(view, seat), whose = own ? "your" : "their";
  const owner = own ? "Your" : `${name}'s`;
  const who = made_by === "player" ? name : `${owner} ${made_by.replace("stand_in", "stand-in").replace("_", " ")}`;
  if (move.type === "pass") return odds ? `${who} passed, with the hand that a pass claims.` : `${who} passed as a bluff.`;
  if (doubts_pass) return `${who} doubted a pass. A fair roll gives such a hand ${percent(odds)} of the time.`;
  const deed = move.type === "bid" ? `bid ${bidWords(move, view.rules)}, ${truth(odds, "true", whose)}`
    : move.type === "call" ? `called ${bidWords(standing, view.rules)}, ${truth(odds, "true", whose)}`
    : `said exact to ${bidWords(standing, view.rules)}, ${truth(exact_odds, "exact", whose)}`;
  return `${who} ${deed}.`;
}

function tellVerdict({ rules }, { move, advice, grade, standing, doubts_pass }) {
  const same = grade === "best" && advice.find((each) => sameMove(each.move, move));
  if (!same) return masterDoes(advice, standing, rules, doubts_pass);
  return same.probability < 0.95 ? `Master does the same ${percent(same.probability)} of the time.` : "Master does the same.";
}

/** `reviewed.standing` is the bid that the move answered, if any. */
export function tellMove(view, reviewed) {
  const shown = reviewed.move.show?.length;
  return [
    tellDeed(view, reviewed),
    reviewed.out_of_turn && "That was out of turn.",
    shown && (shown === 1 ? "One die was shown, and the rest were rolled again." : `${shown} dice were shown, and the rest were rolled again.`),
    tellVerdict(view, reviewed),
  ].filter(Boolean).join(" ");
}

/** Names whichever pushed hardest towards the result. */
export function whatDecided(view, { seat, start, end, loss, gifts, luck, forfeits }) {
  const own = seat === view.you?.seat, name = nameOf(view, seat), whose = own ? "your" : "their";
  if (view.winner === null) return "The game was cancelled, so nothing decided it.";
  const won = end > start, most = (won ? Math.max : Math.min)(gifts - loss, luck, forfeits);
  const called = view.last_round?.ended_by === "time" && view.seats[seat].dice_count > 0;
  const cause = most === forfeits ? (called ? "when time was called" : won ? "because someone left" : "by leaving")
    : most === luck ? `more by ${won ? "good" : "bad"} luck than by play`
    : `more by ${whose} play than by luck`;
  return `${name} ${won ? "won" : "lost"} ${cause}.`;
}
