// Where a tournament has got to, and by when it will be over.
import { now } from "../core/api.js";
import { t, tc, tn } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { html, useState } from "../core/ui.js";
import { date, timeLeft } from "../core/words.js";
import { WHY_CANCELLED, atMost, paragraph } from "./words.js";

function StartsIn({ round, at }) {
  const [, redraw] = useState(0);
  useEvery(500, () => redraw(Date.now()));
  const left = Date.parse(at) - now();
  return left > 0
    ? t("Round {round} starts in {time}", { round, time: html`<span role="timer">${timeLeft(left)}</span>` })
    : t("Round {round} is being drawn…", { round });
}

function stage(view) {
  if (view.status === "cancelled") return paragraph(tc("tournament", "Cancelled."), WHY_CANCELLED[view.cancelled_because]);
  if (view.status === "finished") return tn("Finished after {count} round", "Finished after {count} rounds", { count: view.round });
  const next = view.status === "open" ? view.starts_at : view.next_round_at;
  if (next && view.paused) return t("Round {round} waits for the maintenance to end", { round: view.round + 1 });
  if (next) return html`<${StartsIn} round=${view.round + 1} at=${next} />`;
  if (view.status === "open") return t("It starts when the organiser says");
  return tn("Round {round} of {rounds}: {count} table playing", "Round {round} of {rounds}: {count} tables playing",
    { round: view.round, rounds: view.rounds, count: view.tables_playing });
}

function times({ status, starts_at, ends_by, ended_at, longest_seconds, format, paused }) {
  if (ended_at) return date(ended_at);
  if (paused) return t("Paused for maintenance. The times will be shown again afterwards.");
  const growing = status === "open" && format === "knockout";
  if (!ends_by) {
    const time = atMost(longest_seconds);
    return growing ? t("Over within {time} of the start, unless more enter.", { time }) : t("Over within {time} of the start.", { time });
  }
  // Dates are shown to the minute, and a promise must not be rounded down.
  const end = date(Math.ceil(Date.parse(ends_by) / 60_000) * 60_000);
  return paragraph(
    status === "open" && starts_at && t("Starts {time}.", { time: date(starts_at) }),
    growing ? t("Over by {time}, unless more enter.", { time: end }) : t("Over by {time}.", { time: end }),
  );
}

export const Progress = ({ view }) => html`<div class="progress"><strong>${stage(view)}</strong><small>${times(view)}</small></div>`;
