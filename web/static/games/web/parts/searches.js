// Quick matches that are being looked for, and those for which nobody came.
import { api, now } from "../core/api.js";
import { useEvery, useLoad } from "../core/loading.js";
import { gamePath, go } from "../core/route.js";
import { useSignal } from "../core/signal.js";
import { dismiss, findGame, matched, review, searches } from "../core/tickets.js";
import { html, useLayoutEffect, useRef } from "../core/ui.js";
import { VACATION_TURN_SECONDS, capital, date, duration } from "../core/words.js";
import { makeTable } from "../game/seating.js";
import { Action } from "./forms.js";

function sought({ max_seats, rules, turn_seconds, allow_vacation }) {
  const vacations = turn_seconds < VACATION_TURN_SECONDS ? "" : ` · ${allow_vacation ? "vacations if all agree" : "no vacations"}`;
  return `${max_seats} players · ${capital(rules)} · ${duration(turn_seconds)} a turn${vacations}`;
}

async function playBots(ticket) {
  const { max_seats, rules, turn_seconds } = ticket;
  await makeTable({ max_seats, rules, clock: { turn_seconds } }, Array(max_seats - 1).fill("normal"));
  dismiss(ticket);
}

const waiting = (ticket) => html`<div class="card row searching" key=${ticket.id}>
  <span class="grow"><strong>${ticket.paused ? "Your search is paused" : "Looking for opponents…"}</strong>
    <small>${sought(ticket)} · ${ticket.paused ? "it goes on after the maintenance" : `until ${date(ticket.expires_at)}`}</small></span>
  <${Action} run=${() => api.delete(`/matchmaking/${ticket.id}`).finally(review)}>Stop looking<//>
</div>`;

const expired = (ticket) => html`<div class="card searching" key=${`${ticket.id} expired`}>
  <p><strong>No match was found in time, so the search has ended.</strong><small>${sought(ticket)}</small></p>
  <div class="row">
    <${Action} look="primary" run=${() => findGame(ticket)}>Keep looking<//>
    <${Action} run=${() => playBots(ticket)}>${ticket.max_seats > 2 ? "Play bots" : "Play a bot"}<//>
    <button onClick=${() => dismiss(ticket)}>Not now</button>
  </div>
</div>`;

/** Goes to the table when a search that it showed is matched or, if `expecting`, when any is. */
export function Searches({ expecting = false }) {
  const tickets = useSignal(searches), { reload } = useLoad(review);
  const following = useRef(expecting);
  following.current ||= tickets.length > 0;
  useLayoutEffect(() => matched.watch((id) => following.current && go(gamePath(id))), []);
  // No event tells of an expiry.
  useEvery(2000, () => tickets.some(({ status, paused, expires_at }) => status === "waiting" && !paused && Date.parse(expires_at) <= now()) && reload());
  return html`<div class="stack" aria-live="polite">
    ${tickets.map((ticket) => (ticket.status === "waiting" ? waiting : expired)(ticket))}
  </div>`;
}
