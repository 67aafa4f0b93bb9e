// The ways into a club and out of it, and a word for guests who are in.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { go } from "../core/route.js";
import { registration } from "../core/server.js";
import { guestsAllowed, session } from "../core/session.js";
import { signIn } from "../core/sign-in.js";
import { html } from "../core/ui.js";
import { Entry, Username, offerName } from "../parts/entry.js";
import { Action, Form } from "../parts/forms.js";

const join = ({ act, code }) => act("post", "/join", { invite_code: code ?? "" });
const leave = ({ path }) => api.post(`${path}/leave`).then(() => go("/clubs"));

function Newcomer({ club }) {
  async function joinAsGuest({ username }, form) {
    if (!session.get()) await signIn(await api.post("/guests", username.trim() ? { username } : {}).catch(offerName(form)));
    await join(club);
  }
  if (!guestsAllowed) return html`<${Entry} />`;
  return html`<${Form} onSubmit=${joinAsGuest} submit=${club.view.approval ? t("Ask to join as a guest") : t("Join as a guest")} look="primary big">
      <${Username} label=${t("Your name (optional)")} autocomplete="nickname" required=${false} />
    <//>
    <details><summary>${t("I have an account")}</summary><${Entry} /></details>`;
}

function Way({ club }) {
  const { you, approval, refusal } = club.view, asks = approval && !you?.invited;
  if (you?.requested) {
    return html`<p role="status">${t("You have asked to join. You will be in as soon as an organiser agrees.")}</p>
      <div class="row"><${Action} key="back" look="quiet" run=${() => leave(club)}>${t("Take back my request")}<//></div>`;
  }
  if (refusal) return html`<p role="status">${refusal}</p>`;
  return html`${you?.invited && html`<p>${t("You are invited.")}</p>`}
    ${asks && html`<p>${t("An organiser must approve each new member.")}</p>`}
    ${you ? html`<div class="row">
      <${Action} key="join" look="primary big" run=${() => join(club)}>${asks ? t("Ask to join") : t("Join the club")}<//>
      ${you.invited && html`<${Action} key="decline" run=${() => leave(club)}>${t("Decline")}<//>`}
    </div>` : html`<${Newcomer} club=${club} />`}`;
}

export const Joining = ({ club }) => html`<section class="card"><h2>${t("Join this club")}</h2><${Way} club=${club} /></section>`;

export function Leave({ club }) {
  const question = club.view.members === 1
    ? t("You are its last member, so the club will close. This cannot be undone.")
    : t("Leave the club? You give up your place at its waiting tables, and in tournaments that you have not begun. Your results stay.");
  return html`<div class="row"><${Action} look="quiet" ask=${question} yes=${t("Yes, leave")} run=${() => leave(club)}>${t("Leave the club")}<//></div>`;
}

export const KeepYourPlace = () => session.get()?.player.kind === "guest" && registration !== "closed" &&
  html`<aside class="card row keep" aria-label=${t("Keep your place")}>
    <p class="grow"><strong>${t("Keep your place.")}</strong> ${t("As a guest you lose your membership and your season's points if this browser's data is cleared.")}</p>
    <a class="button primary" href="#/settings">${t("Set a password")}</a>
  </aside>`;
