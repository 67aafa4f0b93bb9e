// The log in sentences, for the history, the screen reader and whoever was away.
import { html } from "../core/ui.js";
import { bidWords, diceCount, ordinal } from "../core/words.js";
import { Hand, counts } from "../parts/dice.js";

const CANCELLED = {
  unfilled: "The table did not fill in time.",
  deserted: "Everyone left the table.",
  unplayed: "Nobody made a move.",
  operator: "The operator ended it.",
};

export const nameOf = (view, seat) => (seat === view.you?.seat ? "You" : view.seats[seat].player.username);
export const countedIn = ({ bid, count, ones_wild }) =>
  count === null ? null : (die) => counts(die, bid.face, ones_wild);

export function losses(view, { changes }) {
  const each = changes.map(({ seat, delta }) =>
    `${nameOf(view, seat)} ${delta < 0 ? "lost" : "regained"} ${diceCount(Math.abs(delta))}.`);
  return each.join(" ") || "No dice changed hands.";
}

export function ending(view, outcome) {
  const { ended_by, by, bid, count, auto } = outcome;
  if (ended_by === "resign") return `${nameOf(view, by)} resigned, so the round is void.`;
  if (ended_by === "forfeit") return `${nameOf(view, by)} ran out of time and forfeited.`;
  if (count === null) return "The round is void.";
  const claim = ended_by === "exact" ? "said exact to" : "called liar on";
  return `${nameOf(view, by)} ${claim} ${bidWords(bid)}${auto ? " (timed out)" : ""}. ` +
    `There ${count === 1 ? "was" : "were"} ${count}. ${losses(view, outcome)}`;
}

export function tell(view, { type, data }) {
  const name = () => nameOf(view, data.seat);
  switch (type) {
    case "round_started":
      return `Round ${data.number}${data.palifico ? ", palifico" : ""}: ${diceCount(data.dice_in_play)} in play.`;
    case "bid_placed":
      return `${name()} bid ${bidWords(data)}${data.auto ? " (timed out)" : ""}.`;
    case "round_ended":
      return ending(view, data);
    case "player_out":
      return `${name()} went out in ${ordinal(data.place)} place.`;
    case "clock_paused":
      return `The clock was paused for ${data.reason}.`;
    case "deadline_extended":
      return `${name()} got more time.`;
    case "game_finished":
      return `${nameOf(view, data.winner)} won the game.`;
    case "game_cancelled":
      return `The game was cancelled. ${CANCELLED[data.reason] ?? ""}`;
    default:
      return null;
  }
}

export function tellBeat(view, log, { event, until }) {
  return log.slice(event.seq - 1, until).map((each) => tell(view, each)).filter(Boolean).join(" ");
}

export function Story({ view, events, label }) {
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${label}><ol class="story">
    ${events.map((event) => {
      const text = tell(view, event);
      return text && html`<li key=${event.seq} class=${event.type}>${text}
        ${event.type === "round_ended" && event.data.hands.map(({ seat, dice }) => html`<span class="shown">
          <bdi>${nameOf(view, seat)}</bdi><${Hand} dice=${dice} counted=${countedIn(event.data)} />
        </span>`)}
      </li>`;
    })}
  </ol></div>`;
}
