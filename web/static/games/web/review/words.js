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

export const sameMove = (a, b) => a.type === b.type && a.quantity === b.quantity && a.face === b.face;
export const moveName = (move) => (move.type === "bid" ? `Bid ${bidWords(move)}` : move.type === "call" ? "Call liar" : "Say exact");

export function masterDoes(advice, standing) {
  const bids = advice.filter(({ move }) => move.type === "bid");
  const raising = bids.reduce((sum, { probability }) => sum + probability, 0);
  const ending = advice.find(({ move }) => move.type !== "bid") ?? { probability: 0 };
  const share = Math.max(raising, ending.probability), mostly = share < 0.95 ? "mostly " : "";
  if (ending.probability >= raising) return `Master ${mostly}${ending.move.type === "call" ? "calls" : "says exact"} here.`;
  const often = bids.length > 1 ? "most often " : "", bid = bidWords(bids[0].move);
  return standing ? `Master ${mostly}raises here, ${often}to ${bid}.` : `Master ${often}opens with ${bid}.`;
}

function truth(odds, what, whose) {
  if (odds === 0 || odds === 1) return `which ${odds ? "had to" : "could not"} be ${what} given ${whose} hand`;
  return `which was ${what} ${percent(odds)} of the time given ${whose} hand`;
}

/** `standing` is the bid that the move answered, if any. */
export function tellMove(view, { seat, move, made_by, odds, exact_odds, advice, grade, standing }) {
  const own = seat === view.you?.seat, name = nameOf(view, seat), whose = own ? "your" : "their";
  const owner = own ? "Your" : `${name}'s`;
  const who = made_by === "player" ? name : `${owner} ${made_by.replace("stand_in", "stand-in").replace("_", " ")}`;
  const deed = move.type === "bid" ? `bid ${bidWords(move)}, ${truth(odds, "true", whose)}`
    : move.type === "call" ? `called ${bidWords(standing)}, ${truth(odds, "true", whose)}`
    : `said exact to ${bidWords(standing)}, ${truth(exact_odds, "exact", whose)}`;
  if (grade !== "best") return `${who} ${deed}. ${masterDoes(advice, standing)}`;
  const { probability } = advice.find((each) => sameMove(each.move, move));
  return `${who} ${deed}. Master does the same${probability < 0.95 ? ` ${percent(probability)} of the time` : ""}.`;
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
