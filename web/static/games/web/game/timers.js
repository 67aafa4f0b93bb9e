// The clocks at a table in play: the turn's, each seat's bank and the game's limit.
import { now } from "../core/api.js";
import { number, t } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { classes, html, useState } from "../core/ui.js";
import { date, sentences, timeLeft } from "../core/words.js";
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
const briefly = (ms) => (ms >= HOUR_MS && ms < 48 * HOUR_MS ? t("{hours} h", { hours: number(Math.floor((10 * ms) / HOUR_MS) / 10) }) : timeLeft(ms));

export const TurnTimer = ({ view }) => html`<${Countdown} deadline=${view.turn.deadline} />`;

/** Why the time shown for the turn is more or less than a turn's length. */
export function TurnNote({ view }) {
  const at = useNow(), { turn, you, seats, ends_at } = view;
  if (!turn.deadline) return null;
  const mine = turn.seat === you?.seat;
  const cut = turn.deadline === ends_at, drawing = isOnBank(turn, at);
  const values = { time: timeLeft(seats[turn.seat].bank_left * 1000), date: date(turn.deadline) };
  const parts = [
    drawing && html`<strong>${mine ? t("You are drawing on your bank.") : t("They are drawing on their bank.")}</strong> `,
    cut ? t("Time will be called before this turn runs out.") : sentences(
      !drawing && turn.bank_from && (mine ? t("The time left includes {time} of your bank.", values) : t("The time left includes {time} of their bank.", values)),
      turn.quiet && (mine
        ? t("The clock stands still in your quiet hours, so the turn runs until {date}.", values)
        : t("The clock stands still in their quiet hours, so the turn runs until {date}.", values)),
    ),
  ];
  return (cut || turn.bank_from || turn.quiet) && html`<small class="turn-note">${parts}</small>`;
}

export function Bank({ view, seat }) {
  const at = useNow(), { turn } = view;
  const drawing = turn.seat === seat.seat && isOnBank(turn, at);
  // Quiet hours in the turn may lie ahead, and then the time to the deadline is more than the bank.
  const left = !drawing ? seat.bank_left * 1000 : turn.quiet ? null : Math.min(seat.bank_left * 1000, Date.parse(turn.deadline) - at);
  return html`<span class=${classes("remark bank", drawing && "drawing")}>
    ${left === null ? t("On the bank") : left > 0 ? t("Bank {time}", { time: briefly(left) }) : t("Bank empty")}
  </span>`;
}

/** Who counts as stalling, and a warning for a mover who nears it. */
export function Stalling({ view: { turn, you, seats } }) {
  const at = useNow(), past = (moment) => Boolean(moment) && Date.parse(moment) <= at;
  const stalling = [...new Set([...turn.stalling, ...(past(turn.stalls_at) ? [turn.seat] : [])])];
  const near = turn.seat === you?.seat && past(turn.stall_warning_at) && !stalling.includes(turn.seat);
  const verdict = (seat) => (seat === you?.seat
    ? t("You count as stalling, and will go behind the others if time is called.")
    : t("{name} counts as stalling, and will go behind the others if time is called.", { name: seats[seat].player.username }));
  return html`<div class="stalling" role="status">
    ${near && html`<p class="limit soon">${t("Move soon, or you count as stalling and go behind the others if time is called.")}
      ${" "}<span role="timer">${t("{time} to go.", { time: timeLeft(Date.parse(turn.stalls_at) - at) })}</span></p>`}
    ${stalling.map((seat) => html`<p class="limit soon">${verdict(seat)}</p>`)}
  </div>`;
}

export function Limit({ view: { ends_at, clock, turn } }) {
  const left = Date.parse(ends_at) - useNow();
  // Only maintenance pauses a game with a limit, and it puts the limit off too.
  if (!turn.deadline) return html`<p class="limit">${t("The limit on the game is paused")}</p>`;
  const warning = Math.max(clock.game_seconds * NEAR.share, Math.min(NEAR.turns * clock.turn_seconds, clock.game_seconds / 2), NEAR.seconds);
  const near = left <= warning * 1000;
  return html`<p class=${classes("limit", near && "soon")}>
    <span role="timer" title=${date(ends_at)}>${left > 0 ? t("Time is called in {time}", { time: timeLeft(left) }) : t("Time is being called")}</span>
    <span role="status">${near && !turn.stalling.length && !turn.stalls_at && html`${" · "}${t("Most dice wins.")}`}</span>
  </p>`;
}
