// The log in sentences, for the history, the screen reader and whoever was away.
import { html } from "../core/ui.js";
import { bidWords, diceCount, handWords, ordinal, stakeCount } from "../core/words.js";
import { roughly } from "../parts/clock-words.js";
import { Hand } from "../parts/dice.js";
import { countedIn, patternOf } from "./guide.js";
import { SeatName } from "./name.js";
import { PASS_CLAIM, patternWords, whyTheCount, whyTheLoss } from "./reasons.js";
import { placing, stakeOf } from "./time-called.js";

const CANCELLED = {
  unfilled: "The table did not fill in time.",
  deserted: "Everyone left the table.",
  operator: "The operator ended it.",
  tournament: "Its tournament was called off.",
  manager: "Its organiser called it off.",
  host: "Its host called it off.",
};

const EXITS = { resigned: "resigned", forfeited: "ran out of time", removed: "removed by an operator" };

/** Adds what only a neighbouring event says: that a forfeit was a removal, that an operator ended a turn, and whose turn ended an unplayed game. */
export const withCauses = (log) => log.map((event, index) => {
  const add = (facts) => ({ ...event, data: { ...event.data, ...facts } });
  const missed = (back) => (log[index - back]?.type === "turn_missed" ? log[index - back].data : {});
  if (event.data.ended_by === "forfeit") return add({ removed: log[index + 1]?.data.reason === "removed", by_operator: missed(1).by_operator });
  if (event.data.reason === "unplayed") return add({ seat: missed(2).seat, by_operator: missed(2).by_operator });
  if (event.data.reason === "forfeited") return add({ by_operator: missed(2).by_operator });
  return event.data.auto ? add({ by_operator: missed(1).by_operator }) : event;
});

/** How a seat went out, unless it simply lost its dice. */
export function exitOf(log, seat, view) {
  const { reason, by_operator } = log.find(({ type, data }) => type === "player_out" && data.seat === seat)?.data ?? {};
  if (by_operator) return "forfeited when an operator ended the turn";
  return reason === "removed" && view?.tournament ? "removed by the organiser or an operator" : EXITS[reason];
}

export const nameOf = (view, seat) => (seat === view.you?.seat ? "You" : view.seats[seat].player.username);

const forWhom = (view, seat) => (seat === view.you?.seat ? "you" : "them");

/** Why the server acted for a seat. */
function missedTurn(view, seat, { by_operator }) {
  if (!by_operator) return `${nameOf(view, seat)} ran out of time`;
  return `An operator ended ${seat === view.you?.seat ? "your" : `${nameOf(view, seat)}'s`} turn`;
}

export function losses(view, { changes }) {
  const each = changes.map(({ seat, delta }) =>
    `${nameOf(view, seat)} ${delta < 0 ? "lost" : "regained"} ${stakeCount(view.rules, Math.abs(delta))}.`);
  return each.join(" ") || (view.rules.lives ? "No lives were lost or regained." : "No dice changed hands.");
}

function doubtedPass(view, outcome) {
  const { by, auto, doubted_pass: { seat, held } } = outcome, passer = nameOf(view, seat);
  const dice = handWords(outcome.hands.find((hand) => hand.seat === seat).dice, view.rules);
  return [
    auto ? `${missedTurn(view, by, outcome)}. The server doubted the pass.` : `${nameOf(view, by)} doubted the pass.`,
    held ? `${passer} held ${dice}, so the pass was good.` : `${passer} held ${dice}, so the pass was a bluff.`,
    PASS_CLAIM,
    losses(view, outcome),
  ].join(" ");
}

function challenge(view, outcome) {
  const { ended_by, by, auto, standing_order, out_of_turn } = outcome, name = nameOf(view, by), bid = bidWords(outcome.bid, view.rules);
  if (out_of_turn) return ended_by === "exact" ? `${name} said exact to ${bid} out of turn.` : `${name} called liar on ${bid} out of turn.`;
  const claim = ended_by === "exact" ? "said exact to" : "called liar on";
  const how = standing_order ? " by standing order" : auto ? ` for ${forWhom(view, by)}` : "";
  return `${auto ? `${missedTurn(view, by, outcome)}, so the server` : name} ${claim} ${bid}${how}.`;
}

function tellBid(view, data) {
  const name = nameOf(view, data.seat), bid = bidWords(data, view.rules);
  return [
    data.auto ? `${missedTurn(view, data.seat, data)}, so the server bid ${bid} for ${forWhom(view, data.seat)}.` : `${name} bid ${bid}.`,
    data.direction && (data.direction === "down" ? "Play goes anticlockwise in this round." : "Play goes clockwise in this round."),
    data.show && `${name} showed ${handWords(data.show, view.rules)} and rolled the rest again.`,
  ].filter(Boolean).join(" ");
}

export function ending(view, outcome) {
  const { ended_by, by, count, removed } = outcome;
  if (removed) return `${view.tournament ? "The organiser or an operator" : "An operator"} removed ${by === view.you?.seat ? "you" : nameOf(view, by)} from the game.`;
  if (ended_by === "resign") return `${nameOf(view, by)} resigned, so the round is void.`;
  if (ended_by === "forfeit" && outcome.by_operator) return `${missedTurn(view, by, outcome)}, which forfeited the seat.`;
  if (ended_by === "forfeit") return `${nameOf(view, by)} ran out of time and forfeited.`;
  if (ended_by === "time") return "Time was called, so the round is void.";
  if (count === null) return "The round is void.";
  if (outcome.doubted_pass) return doubtedPass(view, outcome);
  const found = count === 1 ? "There was 1." : `There were ${count}.`;
  return [challenge(view, outcome), found, ...whyTheCount(outcome), ...whyTheLoss(view.rules, outcome), losses(view, outcome)].join(" ");
}

export function tell(view, { type, data }) {
  const name = () => nameOf(view, data.seat);
  switch (type) {
    case "round_started":
      if (data.blind) return `Round ${data.number}, played blind: ${diceCount(data.dice_in_play)} in play.`;
      return `Round ${data.number}${data.palifico ? ", palifico" : ""}: ${diceCount(data.dice_in_play)} in play.`;
    case "bid_placed":
      return tellBid(view, data);
    case "move_made":
      return data.auto ? `${missedTurn(view, data.seat, data)}. The server passed.` : `${name()} passed.`;
    case "round_ended":
      return ending(view, data);
    case "player_out":
      return `${name()} went out in ${ordinal(data.place)} place.`;
    case "clock_paused":
      return `The clock was paused for ${data.reason}.`;
    case "deadline_extended":
      if (data.reason === "outage") return `${name()} got ${roughly(data.seconds)} back, as the server was down.`;
      return data.reason === "resumed" ? "The clock ran again." : `${name()} got more time.`;
    case "time_called":
      return `${placing(view.rules)} ${data.places.map(({ seat, place }) =>
        `${nameOf(view, seat)} came ${ordinal(place)} with ${stakeCount(view.rules, stakeOf(view.seats[seat]))}${data.stalled?.includes(seat) ? ", placed behind the rest for stalling" : ""}.`).join(" ")}`;
    case "game_finished":
      return `${nameOf(view, data.winner)} won the game.`;
    case "game_cancelled":
      if (data.reason === "unplayed" && data.seat === undefined) return "Time was called before any person had moved, so the game was cancelled.";
      if (data.reason === "unplayed") return `${missedTurn(view, data.seat, data)}, so the game was cancelled.`;
      return `The game was cancelled. ${CANCELLED[data.reason] ?? ""}`;
    default:
      return null;
  }
}

export function tellBeat(view, log, { event, until }) {
  return log.slice(event.seq - 1, until).map((each) => tell(view, each)).filter(Boolean).join(" ");
}

export const ShownHands = ({ view, outcome }) => outcome.hands.map(({ seat, dice }) => html`<span class="shown">
  <${SeatName} view=${view} seat=${seat} />
  ${patternOf(outcome, seat) && html`<small>${patternWords(outcome, seat)}</small>`}
  <${Hand} dice=${dice} rules=${view.rules} counted=${countedIn(view, outcome, seat)} />
</span>`);

export function Story({ view, events, label }) {
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${label}><ol class="story">
    ${events.map((event) => {
      const text = tell(view, event);
      return text && html`<li key=${event.seq} class=${event.type}>${text}
        ${event.type === "round_ended" && html`<div><${ShownHands} view=${view} outcome=${event.data} /></div>`}
      </li>`;
    })}
  </ol></div>`;
}
