// The ways to bring players to a table: its link, a QR code of that, and a username.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { gamePath } from "../core/route.js";
import { html, useRef, useState } from "../core/ui.js";
import { Field, Form } from "../parts/forms.js";
import { QrCode, shareLink } from "../parts/share.js";
import { Invitations, useInvitations } from "./invitations.js";

export function Invite({ view }) {
  const input = useRef(), [copied, setCopied] = useState("");
  const invitations = useInvitations(view.id);
  const link = shareLink(gamePath(view.id, view.invite_code));
  async function copy() {
    input.current.select();
    // Plain http has no clipboard API.
    const done = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    setCopied(done || document.execCommand("copy") ? t("Link copied.") : t("Copy the selected link."));
  }
  async function invite(fields, form) {
    await api.post(`/games/${view.id}/invitations`, fields);
    form.reset();
    await invitations.reload();
  }
  return html`<section class="card">
    <h2>${t("Invite players")}</h2>
    <div class="inline">
      <input ref=${input} readonly aria-label=${t("Invite link")} value=${link} onFocus=${(event) => event.target.select()} />
      <button class="primary" onClick=${copy}>${t("Copy link")}</button>
      <p class="good" role="status">${copied}</p>
    </div>
    ${view.club && html`<small>${t("The link works only for the club's members.")}</small>`}
    <details class="scan"><summary>${t("QR code")}</summary><${QrCode} text=${link} label=${t("QR code of the invite link")} /></details>
    <${Form} onSubmit=${invite} submit=${t("Invite")} look="" layout="inline">
      <${Field} label=${t("Or by username")} name="username" autocomplete="off" autocapitalize="none" required />
    <//>
    <${Invitations} view=${view} invitations=${invitations} />
  </section>`;
}
