// A table that has not started: its rules, its free seats, and ways to fill them.
import { api } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { once } from "../core/once.js";
import { go } from "../core/route.js";
import { guestsAllowed, session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Cup } from "../parts/dice.js";
import { Entry, ensurePlayer } from "../parts/entry.js";
import { Action } from "../parts/forms.js";
import { PlayerLink } from "../parts/lists.js";
import { TableRules, useRuleBook } from "../parts/rules.js";
import { CallOff } from "./call-off.js";
import { Plate, Ring } from "./felt.js";
import { inCharge, manages } from "./invitations.js";
import { Invite, Talk } from "./later.js";
import { join } from "./seating.js";

const ADD_BOT = { easy: t("Add easy bot"), normal: t("Add normal bot"), hard: t("Add hard bot"), master: t("Add master bot") };

export function Waiting({ view, act, reload, code }) {
  const hosting = inCharge(view), member = view.you || manages(view), signedIn = Boolean(session.get());
  const bots = useRuleBook().data?.bots ?? [];
  const seats = Array.from({ length: view.max_seats }, (_, number) => {
    const seat = view.seats[number];
    const empty = number < view.seats.length + view.held_seats ? t("Held seat") : t("Free seat");
    if (!seat) return html`<div class="seat free"><div class="place"><span class="spot"></span></div><span class="plate">${empty}</span></div>`;
    return html`<div class="seat" key=${seat.player.id}>
      <div class="place"><${Cup} hue=${number} /></div>
      <${Plate} seat=${seat} you=${number === view.you?.seat} />
      ${number === view.host && html`<span class="remark">${t("Host")}</span>`}
      ${hosting && number !== view.you?.seat && html`<${Action} look="small" label=${tc("from a table", "Remove {name}", { name: seat.player.username })}
        run=${() => act("delete", `/seats/${number}`)}>${tc("from a table", "Remove")}<//>`}
    </div>`;
  });
  async function sit() {
    await ensurePlayer();
    await join(view, code).finally(reload);
  }
  const leave = () => api.post(`/games/${view.id}/leave`).then(() => go("/"));
  const decline = () => api.delete(`/me/invitations/${view.id}`).then(() => go("/"));
  const { can_join = signedIn || guestsAllowed, refusal, invited_by, seat_held } = view.offer ?? {};
  const asGuest = !signedIn || session.get().player.kind === "guest";
  const rules = html`<section class="card">
    ${refusal && !member && html`<p class="trouble" role="alert">${refusal}</p>`}
    ${invited_by && html`<p>${t("{name} invited you.", { name: html`<${PlayerLink} player=${invited_by} />` })} ${seat_held && t("A seat is held for you.")}</p>`}
    ${view.manager && !invited_by && html`<p>${manages(view) ? view.you ? t("You manage this table.") : t("You manage this table, and will watch the game.")
      : t("{name} manages this table.", { name: html`<${PlayerLink} player=${view.manager} />` })}</p>`}
    <h2>${t("Rules of this table")}</h2><${TableRules} game=${view} />
    ${!view.you && can_join && view.rated && asGuest && html`<p class="muted">${t("It will not be rated if you sit down as a guest.")}</p>`}
    ${!view.you && can_join && html`<div class="row">
      <${Action} look=${member ? "" : "primary"} run=${sit}>${signedIn ? t("Sit down") : t("Sit down as a guest")}<//>
      ${invited_by && html`<${Action} run=${decline}>${t("Decline")}<//>`}
    </div>`}
  </section>`;

  return html`<div class=${member ? "game" : "game arriving"}>
    <div class="stage">
      <${Ring} seats=${seats} nearest=${view.you?.seat ?? 0}>
        <p class="headline">${t("Waiting for players")}</p>
        <p role="status">${t("{seated} of {seats} seated", { seated: view.seats.length, seats: view.max_seats })}</p>
      <//>
      ${member && html`<${Invite} view=${view} />
        <div class="card row">
          ${hosting && view.seats.length + view.held_seats < view.max_seats && bots.map(({ level, label }) => html`<${Action} label=${ADD_BOT[level] ?? label}
            run=${() => once([view.id, view.version, level], (key) => act("post", "/bots", { level }, { key }))}>${t("+ {level} bot", { level: label })}<//>`)}
          ${hosting && view.seats.length > 1 && html`<${Action} look="primary" run=${() => act("post", "/start")}>${t("Start now")}<//>`}
          ${view.you && html`<${Action} look="quiet" run=${leave}>${t("Leave table")}<//>`}
          <${CallOff} view=${view} act=${act} />
        </div>`}
    </div>
    <div class="side">
      ${rules}
      ${view.you && html`<${Talk} view=${view} />`}
      ${!signedIn && html`<${Entry} />`}
    </div>
  </div>`;
}
