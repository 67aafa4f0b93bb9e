// A table that has not started: its rules, its free seats, and ways to fill them.
import { api } from "../core/api.js";
import { gamePath, go } from "../core/route.js";
import { guestsAllowed, session } from "../core/session.js";
import { html, useRef, useState } from "../core/ui.js";
import { capital } from "../core/words.js";
import { Cup } from "../parts/dice.js";
import { Entry, ensurePlayer } from "../parts/entry.js";
import { Action, Field, Form } from "../parts/forms.js";
import { TableRules } from "../parts/rules.js";
import { Plate, Ring } from "./felt.js";
import { join } from "./seating.js";
import { Talk } from "./talk.js";

function Invite({ view }) {
  const input = useRef(), [copied, setCopied] = useState("");
  const link = `${location.origin}/#${gamePath(view.id, view.invite_code)}`;
  async function copy() {
    input.current.select();
    // Plain http has no clipboard API.
    const done = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    setCopied(done || document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
  }
  async function invite(fields, form) {
    const { player } = await api.post(`/games/${view.id}/invitations`, fields);
    form.reset();
    return `Invited ${player.username}.`;
  }
  return html`<section class="card">
    <h2>Invite players</h2>
    <div class="inline">
      <input ref=${input} readonly aria-label="Invite link" value=${link} onFocus=${(event) => event.target.select()} />
      <button class="primary" onClick=${copy}>Copy link</button>
      <p class="good" role="status">${copied}</p>
    </div>
    <${Form} onSubmit=${invite} submit="Invite" look="" layout="inline">
      <${Field} label="Or by username" name="username" autocomplete="off" autocapitalize="none" required />
    <//>
  </section>`;
}

export function Waiting({ view, act, reload, code }) {
  const hosting = view.you?.seat === view.host, signedIn = Boolean(session.get());
  const seats = Array.from({ length: view.max_seats }, (_, number) => {
    const seat = view.seats[number];
    if (!seat) return html`<div class="seat free"><div class="place"><span class="spot"></span></div><span class="plate">Free seat</span></div>`;
    return html`<div class="seat" key=${seat.player.id}>
      <div class="place"><${Cup} hue=${number} /></div>
      <${Plate} seat=${seat} you=${number === view.you?.seat} />
      ${number === view.host && html`<span class="remark">Host</span>`}
      ${hosting && number !== view.host && html`<${Action} look="small" label=${`Remove ${seat.player.username}`}
        run=${() => act("delete", `/seats/${number}`)}>Remove<//>`}
    </div>`;
  });
  async function sit() {
    await ensurePlayer();
    await join(view, code).finally(reload);
  }
  const leave = () => api.post(`/games/${view.id}/leave`).then(() => go("/"));
  const rules = html`<section class="card"><h2>Rules of this table</h2><${TableRules} game=${view} />
    ${!view.you && (signedIn || guestsAllowed) && html`<${Action} look="primary" run=${sit}>${signedIn ? "Sit down" : "Sit down as a guest"}<//>`}
  </section>`;

  return html`<div class=${view.you ? "game" : "game arriving"}>
    <div class="stage">
      <${Ring} seats=${seats} nearest=${view.you?.seat ?? 0}>
        <p class="headline">Waiting for players</p>
        <p role="status">${view.seats.length} of ${view.max_seats} seated</p>
      <//>
      ${view.you && html`<${Invite} view=${view} />
        <div class="card row">
          ${hosting && ["easy", "normal", "hard"].map((level) => html`<${Action} label=${`Add ${level} bot`}
            run=${() => act("post", "/bots", { level })}>+ ${capital(level)} bot<//>`)}
          ${hosting && view.seats.length > 1 && html`<${Action} look="primary" run=${() => act("post", "/start")}>Start now<//>`}
          <${Action} look="quiet" run=${leave}>Leave table<//>
        </div>`}
    </div>
    <div class="side">
      ${rules}
      ${view.you && html`<${Talk} id=${view.id} />`}
      ${!signedIn && html`<${Entry} />`}
    </div>
  </div>`;
}
