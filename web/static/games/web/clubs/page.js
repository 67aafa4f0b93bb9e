// A club's own page.
import { t, tc } from "../core/language.js";
import { html } from "../core/ui.js";
import { clockRules, perTurn } from "../parts/clock-words.js";
import { RulesName } from "../parts/rules.js";
import { codeIn } from "../tournaments/feed.js";
import { Report } from "../tournaments/report.js";
import { BringMembers, Requests } from "./admitting.js";
import { useClub } from "./feed.js";
import { Unseen } from "./frame.js";
import { Joining, KeepYourPlace, Leave } from "./joining.js";
import { SomeMembers, seesInside } from "./members.js";
import { CurrentSeason, OpenTables, PastWinners, Seasons, WhatIsNext, useSeasons } from "./playing.js";
import { memberCount } from "./words.js";

const Rules = ({ view }) => html`<details class="card"><summary>${t("Rules")}</summary>
  <p><strong><${RulesName} rules=${view.rules} /></strong></p>
  <ul class="rules">${[...view.house_rules, ...clockRules({ clock: view.clock, allow_vacation: true })].map((rule) => html`<li>${rule}</li>`)}</ul>
</details>`;

const Rest = ({ club }) => html`<${Rules} view=${club.view} />
  ${club.view.you && club.role !== "owner" && html`<${Report} path=${club.path} code=${club.code} />`}
  ${club.role && html`<${Leave} club=${club} />`}`;

function Inside({ club }) {
  const seasons = useSeasons(club), { view, role, runs } = club;
  return html`<div class="tournament club">
    <div class="stack">
      ${role ? html`<${WhatIsNext} club=${club} />` : html`<${Joining} club=${club} />`}
      ${view.requests > 0 && html`<${Requests} club=${club} />`}
      ${role && html`<${KeepYourPlace} />`}
      <${CurrentSeason} seasons=${seasons} />
      ${role && html`<${OpenTables} club=${club} />`}
      <${Seasons} seasons=${seasons} />
      <${PastWinners} club=${club} />
    </div>
    <div class="stack">
      ${(runs || (role && view.visibility === "public")) && html`<${BringMembers} club=${club} />`}
      <${SomeMembers} club=${club} />
      <${Rest} club=${club} />
    </div>
  </div>`;
}

export function ClubPage({ parts: [id], query }) {
  const club = useClub(id, codeIn(query)), { view } = club;
  if (!view) return html`<${Unseen} source=${club} />`;
  const inside = seesInside(club);
  return html`<div class=${inside ? "stack" : "narrow club"}>
    <div>
      <div class="row spread"><h1><bdi>${view.name}</bdi></h1>${club.runs && html`<a class="button" href=${`#${club.path}/edit`}>${tc("club", "Edit")}</a>`}</div>
      <p class="muted">${view.visibility === "public" ? t("Public club") : t("Private club")} · ${memberCount(view.members)}
        ${" · "}<${RulesName} rules=${view.rules} /> · ${perTurn(view.clock.turn_seconds)}</p>
      ${view.description && html`<p class="description" dir="auto">${view.description}</p>`}
    </div>
    ${inside ? html`<${Inside} club=${club} />` : html`<${Joining} club=${club} /><${Rest} club=${club} />`}
  </div>`;
}
