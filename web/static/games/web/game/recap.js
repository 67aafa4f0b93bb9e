// What went by too fast or unseen: the last reveal, and all that happened while you were away.
import { t, tn } from "../core/language.js";
import { html } from "../core/ui.js";
import { ShownHands, Story, ending, tell } from "./story.js";

export function LastReveal({ view, events }) {
  const outcome = events.findLast(({ type }) => type === "round_ended")?.data;
  return outcome && html`<details class="card last-reveal">
    <summary>${t("Last reveal")}</summary>
    <p>${t("Round {number}: {story}", { number: outcome.number, story: ending(view, outcome) })}</p>
    <div><${ShownHands} view=${view} outcome=${outcome} /></div>
  </details>`;
}

function isMadeFor(seat, { type, data }) {
  if (type === "bid_placed" || type === "move_made") return data.auto && data.seat === seat;
  return type === "round_ended" && data.by === seat && (data.auto || data.standing_order);
}

/** What was done in your name comes first, where no scrolling can hide it. */
export function Missed({ view, events, onDismiss }) {
  const forYou = events.filter((event) => isMadeFor(view.you.seat, event));
  return html`<section class="card missed">
    <div class="row spread"><h2>${t("While you were away")}</h2><button onClick=${onDismiss}>${t("Got it")}</button></div>
    ${forYou.length > 0 && html`<ul class="for-you" tabindex="0" aria-label=${t("Done for you")}>
      ${forYou.map((event) => html`<li key=${event.seq}>${tell(view, event)}</li>`)}
    </ul>`}
    <${Story} view=${view} label=${t("What you missed")} events=${events} />
  </section>`;
}

export function MissedTurns({ view }) {
  const { missed, place } = view.seats[view.you.seat], left = view.clock.max_missed - missed;
  return missed > 0 && !place && html`<p class="muted">
    ${tn("You missed {count} turn, and the server moved for you. Miss {left} more and you forfeit.", "You missed {count} turns, and the server moved for you. Miss {left} more and you forfeit.", { count: missed, left })}
  </p>`;
}
