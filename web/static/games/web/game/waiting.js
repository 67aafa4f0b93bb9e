// A table that has not started: its rules, its free seats, and ways to fill them.
import { api } from "../core/api.js";
import { once } from "../core/once.js";
import { gamePath, go } from "../core/route.js";
import { guestsAllowed, session } from "../core/session.js";
import { html, useRef, useState } from "../core/ui.js";
import { Cup } from "../parts/dice.js";
import { Entry, ensurePlayer } from "../parts/entry.js";
import { Action, Field, Form } from "../parts/forms.js";
import { PlayerLink } from "../parts/lists.js";
import { TableRules, useRuleBook } from "../parts/rules.js";
import { QrCode, shareLink } from "../parts/share.js";
import { CallOff } from "./call-off.js";
import { Plate, Ring } from "./felt.js";
import { Invitations, inCharge, manages, useInvitations } from "./invitations.js";
import { join } from "./seating.js";
import { Talk } from "./talk.js";

function Invite({ view }) {
  const input = useRef(), [copied, setCopied] = useState("");
  const invitations = useInvitations(view.id);
  const link = shareLink(gamePath(view.id, view.invite_code));
  async function copy() {
    input.current.select();
    // Plain http has no clipboard API.
    const done = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    setCopied(done || document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
  }
  async function invite(fields, form) {
    await api.post(`/games/${view.id}/invitations`, fields);
    form.reset();
    await invitations.reload();
  }
  return html`<section class="card">
    <h2>Invite players</h2>
    <div class="inline">
      <input ref=${input} readonly aria-label="Invite link" value=${link} onFocus=${(event) => event.target.select()} />
      <button class="primary" onClick=${copy}>Copy link</button>
      <p class="good" role="status">${copied}</p>
    </div>
    <details class="scan"><summary>QR code</summary><${QrCode} text=${link} label="QR code of the invite link" /></details>
    <${Form} onSubmit=${invite} submit="Invite" look="" layout="inline">
      <${Field} label="Or by username" name="username" autocomplete="off" autocapitalize="none" required />
    <//>
    <${Invitations} view=${view} invitations=${invitations} />
  </section>`;
}

export function Waiting({ view, act, reload, code }) {
  const hosting = inCharge(view), member = view.you || manages(view), signedIn = Boolean(session.get());
  const bots = useRuleBook().data?.bots ?? [];
  const seats = Array.from({ length: view.max_seats }, (_, number) => {
    const seat = view.seats[number];
    const empty = number < view.seats.length + view.held_seats ? "Held seat" : "Free seat";
    if (!seat) return html`<div class="seat free"><div class="place"><span class="spot"></span></div><span class="plate">${empty}</span></div>`;
    return html`<div class="seat" key=${seat.player.id}>
      <div class="place"><${Cup} hue=${number} /></div>
      <${Plate} seat=${seat} you=${number === view.you?.seat} />
      ${number === view.host && html`<span class="remark">Host</span>`}
      ${hosting && number !== view.you?.seat && html`<${Action} look="small" label=${`Remove ${seat.player.username}`}
        run=${() => act("delete", `/seats/${number}`)}>Remove<//>`}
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
    ${invited_by && html`<p><${PlayerLink} player=${invited_by} /> invited you.${seat_held && " A seat is held for you."}</p>`}
    ${view.manager && !invited_by && html`<p>${manages(view) ? `You manage this table${view.you ? "" : ", and will watch the game"}.`
      : html`<${PlayerLink} player=${view.manager} /> manages this table.`}</p>`}
    <h2>Rules of this table</h2><${TableRules} game=${view} />
    ${!view.you && can_join && view.rated && asGuest && html`<p class="muted">It will not be rated if you sit down as a guest.</p>`}
    ${!view.you && can_join && html`<div class="row">
      <${Action} look=${member ? "" : "primary"} run=${sit}>${signedIn ? "Sit down" : "Sit down as a guest"}<//>
      ${invited_by && html`<${Action} run=${decline}>Decline<//>`}
    </div>`}
  </section>`;

  return html`<div class=${member ? "game" : "game arriving"}>
    <div class="stage">
      <${Ring} seats=${seats} nearest=${view.you?.seat ?? 0}>
        <p class="headline">Waiting for players</p>
        <p role="status">${view.seats.length} of ${view.max_seats} seated</p>
      <//>
      ${member && html`<${Invite} view=${view} />
        <div class="card row">
          ${hosting && view.seats.length + view.held_seats < view.max_seats && bots.map(({ level, label }) => html`<${Action} label=${`Add ${level} bot`}
            run=${() => once([view.id, view.version, level], (key) => act("post", "/bots", { level }, { key }))}>+ ${label} bot<//>`)}
          ${hosting && view.seats.length > 1 && html`<${Action} look="primary" run=${() => act("post", "/start")}>Start now<//>`}
          ${view.you && html`<${Action} look="quiet" run=${leave}>Leave table<//>`}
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
