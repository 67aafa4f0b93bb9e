// Where a tournament has got to, and by when it will be over.
import { now } from "../core/api.js";
import { useEvery } from "../core/loading.js";
import { html, useState } from "../core/ui.js";
import { date, plural, timeLeft } from "../core/words.js";
import { WHY_CANCELLED, atMost, roundWords } from "./words.js";

function StartsIn({ round, at }) {
  const [, redraw] = useState(0);
  useEvery(500, () => redraw(Date.now()));
  const left = Date.parse(at) - now();
  return left > 0 ? html`Round ${round} starts in <span role="timer">${timeLeft(left)}</span>` : `Round ${round} is being drawn…`;
}

function stage(view) {
  if (view.status === "cancelled") return `Cancelled. ${WHY_CANCELLED[view.cancelled_because] ?? ""}`;
  if (view.status === "finished") return `Finished after ${plural(view.round, "round")}`;
  const next = view.status === "open" ? view.starts_at : view.next_round_at;
  if (next && view.paused) return `Round ${view.round + 1} waits for the maintenance to end`;
  if (next) return html`<${StartsIn} round=${view.round + 1} at=${next} />`;
  if (view.status === "open") return "It starts when the organiser says";
  return `${roundWords(view)}: ${plural(view.tables_playing, "table")} playing`;
}

function times({ status, starts_at, ends_by, ended_at, longest_seconds, format, paused }) {
  if (ended_at) return date(ended_at);
  if (paused) return "Paused for maintenance. The times will be shown again afterwards.";
  const growing = status === "open" && format === "knockout" ? ", unless more enter" : "";
  if (!ends_by) return `Over within ${atMost(longest_seconds)} of the start${growing}.`;
  // Dates are shown to the minute, and a promise must not be rounded down.
  const end = date(Math.ceil(Date.parse(ends_by) / 60_000) * 60_000);
  return `${status === "open" && starts_at ? `Starts ${date(starts_at)}. ` : ""}Over by ${end}${growing}.`;
}

export const Progress = ({ view }) => html`<div class="progress"><strong>${stage(view)}</strong><small>${times(view)}</small></div>`;
