// The clocks at a table in play: the turn's, each seat's bank and the game's limit.
import { now } from "../core/api.js";
import { useEvery } from "../core/loading.js";
import { classes, html, useState } from "../core/ui.js";
import { date, timeLeft } from "../core/words.js";
import { Countdown } from "../parts/lists.js";

// The limit is near in the game's last tenth, its last two turns or its last minute.
const NEAR = { share: 0.1, turns: 2, seconds: 60 };
const HOUR_MS = 3_600_000;

function useNow() {
  const [, redraw] = useState(0);
  useEvery(500, () => redraw(Date.now()));
  return now();
}

const isOnBank = ({ bank_from }, at) => Boolean(bank_from) && Date.parse(bank_from) <= at;

/** Short enough for one line at a seat, and never more than is left. */
const briefly = (ms) => (ms >= HOUR_MS && ms < 48 * HOUR_MS ? `${Math.floor((10 * ms) / HOUR_MS) / 10} h` : timeLeft(ms));

export const TurnTimer = ({ view }) => html`<${Countdown} deadline=${view.turn.deadline} />`;

/** Why the time shown for the turn is more or less than a turn's length. */
export function TurnNote({ view }) {
  const at = useNow(), { turn, you, seats, ends_at } = view;
  if (!turn.deadline) return null;
  const mine = turn.seat === you?.seat, whose = mine ? "your" : "their";
  const cut = turn.deadline === ends_at, drawing = isOnBank(turn, at);
  const parts = [
    drawing && html`<strong>${mine ? "You are" : "They are"} drawing on ${whose} bank.</strong> `,
    cut ? "Time will be called before this turn runs out." : [
      !drawing && turn.bank_from && `The time left includes ${timeLeft(seats[turn.seat].bank_left * 1000)} of ${whose} bank. `,
      turn.quiet && `The clock stands still in ${whose} quiet hours, so the turn runs until ${date(turn.deadline)}.`,
    ],
  ];
  return (cut || turn.bank_from || turn.quiet) && html`<small class="turn-note">${parts}</small>`;
}

export function Bank({ view, seat }) {
  const at = useNow(), { turn } = view;
  const drawing = turn.seat === seat.seat && isOnBank(turn, at);
  // Quiet hours in the turn may lie ahead, and then the time to the deadline is more than the bank.
  const left = !drawing ? seat.bank_left * 1000 : turn.quiet ? null : Math.min(seat.bank_left * 1000, Date.parse(turn.deadline) - at);
  return html`<span class=${classes("remark bank", drawing && "drawing")}>
    ${left === null ? "On the bank" : left > 0 ? `Bank ${briefly(left)}` : "Bank empty"}
  </span>`;
}

/** Who counts as stalling, and a warning for a mover who nears it. */
export function Stalling({ view: { turn, you, seats } }) {
  const at = useNow(), past = (moment) => Boolean(moment) && Date.parse(moment) <= at;
  const stalling = [...new Set([...turn.stalling, ...(past(turn.stalls_at) ? [turn.seat] : [])])];
  const near = turn.seat === you?.seat && past(turn.stall_warning_at) && !stalling.includes(turn.seat);
  const who = (seat) => (seat === you?.seat ? "You count" : `${seats[seat].player.username} counts`);
  return html`<div class="stalling" role="status">
    ${near && html`<p class="limit soon">Move soon, or you count as stalling and go behind the others if time is called.
      ${" "}<span role="timer">${timeLeft(Date.parse(turn.stalls_at) - at)} to go.</span></p>`}
    ${stalling.map((seat) => html`<p class="limit soon">${who(seat)} as stalling, and will go behind the others if time is called.</p>`)}
  </div>`;
}

export function Limit({ view: { ends_at, clock, turn } }) {
  const left = Date.parse(ends_at) - useNow();
  // Only maintenance pauses a game with a limit, and it puts the limit off too.
  if (!turn.deadline) return html`<p class="limit">The limit on the game is paused</p>`;
  const warning = Math.max(clock.game_seconds * NEAR.share, Math.min(NEAR.turns * clock.turn_seconds, clock.game_seconds / 2), NEAR.seconds);
  const near = left <= warning * 1000;
  return html`<p class=${classes("limit", near && "soon")}>
    <span role="timer" title=${date(ends_at)}>${left > 0 ? `Time is called in ${timeLeft(left)}` : "Time is being called"}</span>
    <span role="status">${near && !turn.stalling.length && !turn.stalls_at && ". Most dice wins."}</span>
  </p>`;
}
