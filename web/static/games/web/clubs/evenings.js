// A season's evenings, and an organiser's ways to move one, call it off or add another.
import { t, tc } from "../core/language.js";
import { once } from "../core/once.js";
import { tournamentPath } from "../core/route.js";
import { html, useState } from "../core/ui.js";
import { Action, Field, Form } from "../parts/forms.js";
import { zoneWords } from "../parts/time-zones.js";
import { local } from "../tournaments/form.js";
import { WHY_CANCELLED } from "../tournaments/words.js";
import { Enter, YouAreIn } from "./playing.js";
import { evening, wallTime, wallWords } from "./words.js";

const STATUSES = { running: tc("evening", "Being played"), finished: tc("evening", "Played"), cancelled: tc("evening", "Called off") };
const WHY_OFF = { ...WHY_CANCELLED, organiser: null, paused: t("The season was paused.") };

const TimeField = ({ view, label, value }) => html`<${Field} label=${label} name="starts_at" type="datetime-local" max="2999-12-31T23:59" required
  defaultValue=${value} hint=${t("On the clocks of {zone}.", { zone: zoneWords(view.time_zone) })} />`;

export function When({ view, event: { starts_at, local_starts_at } }) {
  const elsewhere = local(starts_at) !== local_starts_at.slice(0, 16);
  const theirs = { time: wallWords(wallTime(local_starts_at), { weekday: "short", hour: "numeric", minute: "2-digit" }), zone: zoneWords(view.time_zone) };
  return html`${evening(starts_at)}${elsewhere && html`<small>${t("{time} in {zone}", theirs)}</small>`}`;
}

function Changing({ season, event, done }) {
  const part = `/events/${event.number}`, off = event.status === "cancelled";
  return html`<div class="stack powers">
    <${Form} onSubmit=${(body) => season.act("patch", part, body).then(done)} submit=${off ? t("Put it back on") : t("Move it")} look="">
      <${TimeField} view=${season.view} label=${t("New time")} value=${event.local_starts_at.slice(0, 16)} />
    <//>
    ${!off && html`<${Action} look="quiet" ask=${t("Call off this evening? Its entrants are told, and it counts for nothing.")} yes=${t("Yes, call it off")}
      run=${() => season.act("delete", part).then(done)}>${tc("evening", "Call it off")}<//>`}
  </div>`;
}

function Evening({ season, event }) {
  const { view, runs } = season, { number, status, tournament_id: id } = event, [open, setOpen] = useState(false);
  const changeable = runs && view.takes_events && status !== "running" && status !== "finished";
  const title = t("Evening {number}", { number });
  return html`<li class="row evening">
    <span class="grow">
      <strong>${id && view.you ? html`<a href=${`#${tournamentPath(id)}`}>${title}</a>` : title}</strong>
      ${(event.extra || event.moved) && html` <span class="tag">${event.extra ? tc("evening", "Extra") : tc("evening", "Moved")}</span>`}
    </span>
    ${STATUSES[status] && html`<span class="tag">${STATUSES[status]}</span>`}
    ${status === "open" && view.you && (event.entered ? html`<${YouAreIn} />` : html`<${Enter} id=${id} name=${title} />`)}
    ${changeable && html`<button aria-expanded=${open} aria-label=${t("Change evening {number}", { number })} onClick=${() => setOpen(!open)}>${tc("evening", "Change")}</button>`}
    <div class="when"><${When} view=${view} event=${event} />${WHY_OFF[event.cancelled_because] && html`<small>${WHY_OFF[event.cancelled_because]}</small>`}</div>
    ${changeable && open && html`<${Changing} season=${season} event=${event} done=${() => setOpen(false)} />`}
  </li>`;
}

export function Evenings({ season }) {
  const { view } = season;
  async function add(body, form) {
    await once([view.id, body], (key) => season.act("post", "/events", body, { key }));
    form.reset();
    return t("The evening is added.");
  }
  return html`<section class="card"><h2>${t("Evenings")}</h2>
    <ol class="rows">${view.events.map((event) => html`<${Evening} key=${event.number} season=${season} event=${event} />`)}</ol>
    ${season.runs && view.takes_events && html`<details><summary>${t("Add an extra evening")}</summary>
      <${Form} onSubmit=${add} submit=${t("Add the evening")} look=""><${TimeField} view=${view} label=${t("Start time")} /><//>
      <p><a href=${`#/tournaments/new?club=${view.club_id}&season=${view.id}`}>${t("Add one with other settings")}</a></p>
    </details>`}
  </section>`;
}
