// A season's own page.
import { ROOT } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { DownloadLink } from "../parts/download.js";
import { Action } from "../parts/forms.js";
import { RulesName } from "../parts/rules.js";
import { Report } from "../tournaments/report.js";
import { CopyLink } from "../tournaments/sharing.js";
import { formatWords, paragraph } from "../tournaments/words.js";
import { Evenings, When } from "./evenings.js";
import { useSeason } from "./feed.js";
import { Unseen } from "./frame.js";
import { KeepYourPlace } from "./joining.js";
import { Champions, Enter, YouAreIn } from "./playing.js";
import { SeasonTable } from "./season-table.js";
import { TIE_RULE, countingWords, patternWords } from "./words.js";

function NextEvening({ view }) {
  const event = view.next_event, { tournament_id: id, name, status, entered } = event;
  return html`<div class="row person">
    <div class="grow"><h2>${status === "running" ? tc("evening", "Being played") : t("Next evening")}</h2><${When} view=${view} event=${event} /></div>
    ${!view.you ? html`<a class="button primary" href=${`#/clubs/${view.club_id}`}>${t("Join the club")}</a>`
      : status === "running" ? html`<a class="button primary" href=${`#${tournamentPath(id)}`}>${t("See the tournament")}</a>`
      : entered ? html`<${YouAreIn} />` : id && html`<${Enter} id=${id} name=${name} look="primary big" />`}
  </div>`;
}

function State({ season }) {
  const { view, runs, act } = season;
  if (view.status === "finished") {
    return html`<section class="card keep"><h2>${t("The season is over")}</h2>${view.winners.length > 0 && html`<p><${Champions} winners=${view.winners} /></p>`}</section>`;
  }
  if (view.status !== "paused") return view.next_event && html`<section class="card"><${NextEvening} view=${view} /></section>`;
  return html`<section class="card row keep">
    <p class="grow">${t("The season is paused, since nobody has been playing. Its evenings are called off until an organiser resumes it.")}</p>
    ${runs && html`<${Action} look="primary" run=${() => act("post", "/resume")}>${t("Resume the season")}<//>`}
  </section>`;
}

function Calendar({ season: { view, path } }) {
  const address = view.you?.calendar_url ?? `${location.origin}${ROOT}${path}/calendar.ics`;
  const subscribe = (url) => url.replace(/^https?:/, "webcal:");
  return html`<details class="card"><summary>${t("Add to your calendar")}</summary>
    <div class="row">
      <a class="button" href=${subscribe(address)}>${t("This season")}</a>
      ${view.you && html`<a class="button" href=${subscribe(view.you.club_calendar_url)}>${t("All of the club's seasons")}</a>`}
    </div>
    <small>${paragraph(t("Or paste this address into your calendar app."), view.you && t("It is yours alone, so keep it to yourself."))}</small>
    <${CopyLink} link=${address} label=${t("Calendar address")} />
  </details>`;
}

const Scoring = ({ view }) => html`<details><summary>${t("How points are scored")}</summary><ul class="rules">
  <li>${t("Place p of the n people who play an evening scores 100 × (n + 1 − p) / (n + 1). So the mean is 50 on any evening, and a win is worth more the more there were to beat.")}</li>
  <li>${t("Those level on an evening share their places. Entering without playing scores nothing.")}</li>
  <li>${countingWords(view.best)}</li>
</ul></details>`;

export function SeasonPage({ parts: [id] }) {
  const season = useSeason(id), { view, path, runs } = season;
  if (!view) return html`<${Unseen} source=${season} />`;
  return html`<div class="stack">
    <div>
      <a href=${`#/clubs/${view.club_id}`}><bdi>${view.club_name}</bdi></a>
      <div class="row spread"><h1><bdi>${view.name}</bdi></h1>${runs && html`<a class="button" href=${`#${path}/edit`}>${tc("season", "Edit")}</a>`}</div>
      <p>${paragraph(patternWords(view), countingWords(view.best))}</p>
      <p class="muted">${formatWords(view.tournament)} · <${RulesName} rules=${view.tournament.rules} /></p>
      ${view.tournament.description && html`<p class="description" dir="auto">${view.tournament.description}</p>`}
    </div>
    <div class="tournament club">
      <div class="stack">
        <${State} season=${season} />
        ${view.you && html`<${KeepYourPlace} />`}
        <section class="card"><h2>${t("Season table")}</h2>
          <${SeasonTable} view=${view} />
          <small>${TIE_RULE}</small>
          <${Scoring} view=${view} />
          <div class="row">
            <a class="button" href=${`#${path}/projector`}>${t("Projector view")}</a>
            <${DownloadLink} path=${`${path}/standings.csv`}>${t("Download CSV")}<//>
          </div>
        </section>
      </div>
      <div class="stack">
        <${Evenings} season=${season} />
        <${Calendar} season=${season} />
        ${view.you && !runs && html`<${Report} path=${`/clubs/${view.club_id}`} />`}
        ${runs && view.takes_events && !view.ended_at && html`<div class="row"><${Action} look="quiet" run=${() => season.act("post", "/end")} yes=${t("Yes, end it")}
          ask=${t("End the season now? The evenings to come are called off, and whoever leads wins. This cannot be undone.")}>${t("End the season")}<//></div>`}
      </div>
    </div>
  </div>`;
}
