// Quick matches that are being looked for, and those for which nobody came.
import { api, now } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useEvery, useLoad } from "../core/loading.js";
import { gamePath, go } from "../core/route.js";
import { useSignal } from "../core/signal.js";
import { dismiss, findGame, matched, review, searches } from "../core/tickets.js";
import { html, useLayoutEffect, useRef } from "../core/ui.js";
import { VACATION_TURN_SECONDS, date } from "../core/words.js";
import { makeTable } from "../game/seating.js";
import { perTurn } from "./clock-words.js";
import { Action } from "./forms.js";
import { presetLabel, useRuleBook } from "./rules.js";

function Sought({ ticket: { max_seats, rules, turn_seconds, allow_vacation } }) {
  return [
    tn("{count} player", "{count} players", { count: max_seats }),
    presetLabel(useRuleBook().data, rules),
    perTurn(turn_seconds),
    turn_seconds >= VACATION_TURN_SECONDS && (allow_vacation ? t("vacations if all agree") : t("no vacations")),
  ].filter(Boolean).join(" · ");
}

async function playBots(ticket) {
  const { max_seats, rules, turn_seconds } = ticket;
  await makeTable({ max_seats, rules, clock: { turn_seconds } }, Array(max_seats - 1).fill("normal"));
  dismiss(ticket);
}

const waiting = (ticket) => html`<div class="card row searching" key=${ticket.id}>
  <span class="grow"><strong>${ticket.paused ? t("Your search is paused") : t("Looking for opponents…")}</strong>
    <small><${Sought} ticket=${ticket} /> · ${ticket.paused ? t("it goes on after the maintenance") : t("until {date}", { date: date(ticket.expires_at) })}</small></span>
  <${Action} run=${() => api.delete(`/matchmaking/${ticket.id}`).finally(review)}>${t("Stop looking")}<//>
</div>`;

const expired = (ticket) => html`<div class="card searching" key=${`${ticket.id} expired`}>
  <p><strong>${t("No match was found in time, so the search has ended.")}</strong><small><${Sought} ticket=${ticket} /></small></p>
  <div class="row">
    <${Action} look="primary" run=${() => findGame(ticket)}>${t("Keep looking")}<//>
    <${Action} run=${() => playBots(ticket)}>${ticket.max_seats > 2 ? t("Play bots") : t("Play a bot")}<//>
    <button onClick=${() => dismiss(ticket)}>${t("Not now")}</button>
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
