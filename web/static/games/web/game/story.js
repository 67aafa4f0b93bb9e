// The log in sentences, for the history, the screen reader and whoever was away.
import { t, tc, tn } from "../core/language.js";
import { html } from "../core/ui.js";
import { bidWords, diceCount, handWords, ordinal, sentences, stakeCount } from "../core/words.js";
import { roughly } from "../parts/clock-words.js";
import { Hand } from "../parts/dice.js";
import { countedIn, patternOf } from "./guide.js";
import { SeatName } from "./name.js";
import { PASS_CLAIM, patternWords, whyTheCount, whyTheLoss } from "./reasons.js";
import { placing, stakeOf } from "./time-called.js";

const CANCELLED = {
  unfilled: t("The table did not fill in time."),
  deserted: t("Everyone left the table."),
  operator: t("The operator ended it."),
  tournament: t("Its tournament was called off."),
  manager: t("Its organiser called it off."),
  host: t("Its host called it off."),
};

const EXITS = { resigned: tc("how a player went out", "resigned"), forfeited: tc("how a player went out", "ran out of time"), removed: t("removed by an operator") };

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
  if (by_operator) return t("forfeited when an operator ended the turn");
  return reason === "removed" && view?.tournament ? t("removed by the organiser or an operator") : EXITS[reason];
}

export const isYou = (view, seat) => seat === view.you?.seat;
export const nameOf = (view, seat) => view.seats[seat].player.username;

function missedTurn(view, seat, { by_operator }) {
  if (isYou(view, seat)) return by_operator ? t("An operator ended your turn.") : t("You ran out of time.");
  const name = nameOf(view, seat);
  return by_operator ? t("An operator ended {name}'s turn.", { name }) : t("{name} ran out of time.", { name });
}

export function losses(view, { changes }) {
  const each = changes.map(({ seat, delta }) => {
    const values = { name: nameOf(view, seat), stake: stakeCount(view.rules, Math.abs(delta)) };
    if (isYou(view, seat)) return delta < 0 ? t("You lost {stake}.", values) : t("You regained {stake}.", values);
    return delta < 0 ? t("{name} lost {stake}.", values) : t("{name} regained {stake}.", values);
  });
  return sentences(each) || (view.rules.lives ? t("No lives were lost or regained.") : t("No dice changed hands."));
}

function doubtedPass(view, outcome) {
  const { by, auto, doubted_pass: { seat, held } } = outcome;
  const values = { name: nameOf(view, seat), dice: handWords(outcome.hands.find((hand) => hand.seat === seat).dice, view.rules) };
  return sentences(
    auto ? [missedTurn(view, by, outcome), t("The server doubted the pass.")]
      : isYou(view, by) ? t("You doubted the pass.") : t("{name} doubted the pass.", { name: nameOf(view, by) }),
    isYou(view, seat)
      ? held ? t("You held {dice}, so the pass was good.", values) : t("You held {dice}, so the pass was a bluff.", values)
      : held ? t("{name} held {dice}, so the pass was good.", values) : t("{name} held {dice}, so the pass was a bluff.", values),
    PASS_CLAIM,
    losses(view, outcome),
  );
}

function challenge(view, outcome) {
  const { ended_by, by, auto, standing_order, out_of_turn } = outcome, you = isYou(view, by);
  const values = { name: nameOf(view, by), bid: bidWords(outcome.bid, view.rules) };
  if (ended_by === "exact") {
    if (auto) return sentences(missedTurn(view, by, outcome), t("The server said exact to {bid}.", values));
    if (out_of_turn) return you ? t("You said exact to {bid} out of turn.", values) : t("{name} said exact to {bid} out of turn.", values);
    return you ? t("You said exact to {bid}.", values) : t("{name} said exact to {bid}.", values);
  }
  if (out_of_turn) return you ? t("You called liar on {bid} out of turn.", values) : t("{name} called liar on {bid} out of turn.", values);
  if (standing_order) return you ? t("You called liar on {bid} by standing order.", values) : t("{name} called liar on {bid} by standing order.", values);
  if (auto) return sentences(missedTurn(view, by, outcome), you ? t("The server called liar on {bid} for you.", values) : t("The server called liar on {bid} for them.", values));
  return you ? t("You called liar on {bid}.", values) : t("{name} called liar on {bid}.", values);
}

function tellBid(view, data) {
  const you = isYou(view, data.seat);
  const values = { name: nameOf(view, data.seat), bid: bidWords(data, view.rules), dice: handWords(data.show ?? [], view.rules) };
  return sentences(
    data.auto
      ? [missedTurn(view, data.seat, data), you ? t("The server bid {bid} for you.", values) : t("The server bid {bid} for them.", values)]
      : you ? t("You bid {bid}.", values) : t("{name} bid {bid}.", values),
    data.direction && (data.direction === "down" ? t("Play goes anticlockwise in this round.") : t("Play goes clockwise in this round.")),
    data.show && (you ? t("You showed {dice} and rolled the rest again.", values) : t("{name} showed {dice} and rolled the rest again.", values)),
  );
}

function departure(view, { ended_by, by, removed, by_operator }) {
  const you = isYou(view, by), name = nameOf(view, by);
  if (removed && view.tournament) return you ? t("The organiser or an operator removed you from the game.") : t("The organiser or an operator removed {name} from the game.", { name });
  if (removed) return you ? t("An operator removed you from the game.") : t("An operator removed {name} from the game.", { name });
  if (ended_by === "resign") return you ? t("You resigned, so the round is void.") : t("{name} resigned, so the round is void.", { name });
  if (by_operator) return you ? t("An operator ended your turn, which forfeited the seat.") : t("An operator ended {name}'s turn, which forfeited the seat.", { name });
  return you ? t("You ran out of time and forfeited.") : t("{name} ran out of time and forfeited.", { name });
}

export function ending(view, outcome) {
  const { ended_by, count } = outcome;
  if (ended_by === "resign" || ended_by === "forfeit") return departure(view, outcome);
  if (ended_by === "time") return t("Time was called, so the round is void.");
  if (count === null) return t("The round is void.");
  if (outcome.doubted_pass) return doubtedPass(view, outcome);
  const found = tn("There was {count}.", "There were {count}.", { count });
  return sentences(challenge(view, outcome), found, whyTheCount(outcome), whyTheLoss(view.rules, outcome), losses(view, outcome));
}

function tellDeal({ number, blind, palifico, dice_in_play }) {
  const values = { number, dice: diceCount(dice_in_play) };
  if (blind) return t("Round {number}, played blind: {dice} in play.", values);
  return palifico ? t("Round {number}, palifico: {dice} in play.", values) : t("Round {number}: {dice} in play.", values);
}

function tellPlace(view, { seat, place }, stalled) {
  const values = { name: nameOf(view, seat), place: ordinal(place), stake: stakeCount(view.rules, stakeOf(view.seats[seat])) };
  if (!stalled) return isYou(view, seat) ? t("You came {place} with {stake}.", values) : t("{name} came {place} with {stake}.", values);
  return isYou(view, seat)
    ? t("You came {place} with {stake}, placed behind the rest for stalling.", values)
    : t("{name} came {place} with {stake}, placed behind the rest for stalling.", values);
}

function tellCancellation(view, { reason, seat, by_operator }) {
  if (reason !== "unplayed") return sentences(t("The game was cancelled."), CANCELLED[reason]);
  if (seat === undefined) return t("Time was called before any person had moved, so the game was cancelled.");
  const you = isYou(view, seat), name = nameOf(view, seat);
  if (by_operator) return you ? t("An operator ended your turn, so the game was cancelled.") : t("An operator ended {name}'s turn, so the game was cancelled.", { name });
  return you ? t("You ran out of time, so the game was cancelled.") : t("{name} ran out of time, so the game was cancelled.", { name });
}

export function tell(view, { type, data }) {
  const seat = type === "game_finished" ? data.winner : data.seat;
  const you = isYou(view, seat), name = view.seats[seat]?.player.username;
  switch (type) {
    case "round_started":
      return tellDeal(data);
    case "bid_placed":
      return tellBid(view, data);
    case "move_made":
      if (data.auto) return sentences(missedTurn(view, seat, data), t("The server passed."));
      return you ? t("You passed.") : t("{name} passed.", { name });
    case "round_ended":
      return ending(view, data);
    case "player_out": {
      const place = ordinal(data.place);
      return you ? t("You went out in {place} place.", { place }) : t("{name} went out in {place} place.", { name, place });
    }
    case "clock_paused":
      return data.reason === "vacation" ? t("The clock was paused for vacation.") : t("The clock was paused for maintenance.");
    case "deadline_extended":
      if (data.reason === "outage") {
        const time = roughly(data.seconds);
        return you ? t("You got {time} back, as the server was down.", { time }) : t("{name} got {time} back, as the server was down.", { name, time });
      }
      if (data.reason === "resumed") return t("The clock ran again.");
      return you ? t("You got more time.") : t("{name} got more time.", { name });
    case "time_called":
      return sentences(placing(view.rules), data.places.map((each) => tellPlace(view, each, data.stalled?.includes(each.seat))));
    case "game_finished":
      return you ? t("You won the game.") : t("{name} won the game.", { name });
    case "game_cancelled":
      return tellCancellation(view, data);
    default:
      return null;
  }
}

export function tellBeat(view, log, { event, until }) {
  return sentences(log.slice(event.seq - 1, until).map((each) => tell(view, each)));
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
