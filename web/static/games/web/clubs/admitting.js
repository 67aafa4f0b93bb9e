// An organiser's ways of bringing people in: the link, invitations and requests.
import { withQuery } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { html } from "../core/ui.js";
import { Action } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";
import { shareLink } from "../parts/share.js";
import { InviteByName } from "../tournaments/organiser.js";
import { JoinLink } from "../tournaments/sharing.js";
import { usePeople } from "./feed.js";

export function Requests({ club }) {
  const source = usePeople(club, "/requests", { limit: 10 });
  const row = ({ player: { id, username: name }, player }) => html`<li key=${id} class="row person">
    <span class="grow"><${PlayerLink} player=${player} /></span>
    <${Action} look="primary" label=${t("Let in {name}", { name })} run=${() => club.act("put", `/members/${id}`, { role: "member" })}>${t("Let in")}<//>
    <${Action} label=${t("Turn down {name}", { name })} run=${() => club.act("delete", `/requests/${id}`)}>${t("Turn down")}<//>
  </li>`;
  return html`<section class="card waiting-for-you"><h2>${t("Asking to join")}</h2><${List} source=${source} row=${row} /></section>`;
}

function Invitations({ club }) {
  const source = usePeople(club, "/invitations");
  const row = ({ player, status }) => html`<li class="row person" key=${player.id}>
    <span class="grow"><${PlayerLink} player=${player} /></span>
    <span class="tag">${status === "invited" ? t("No reply yet") : tc("reply", "Declined")}</span>
    ${status === "invited" && html`<${Action} look="small quiet" label=${t("Take back the invitation to {name}", { name: player.username })}
      run=${() => club.act("delete", `/invitations/${player.id}`)}>${tc("invitation", "Take back")}<//>`}
  </li>`;
  return html`<details><summary>${t("Invitations")}</summary>
    <${InviteByName} send=${(body) => club.act("post", "/invitations", body)} already=${(names) => t("Already members or invited: {names}", { names })} />
    ${source.data?.length > 0 && html`<${List} source=${source} row=${row} />`}
  </details>`;
}

export function BringMembers({ club }) {
  const { visibility, invite_code, approval } = club.view, secret = visibility === "private";
  return html`<section class="card"><h2>${t("Bring members")}</h2>
    <small>${approval ? t("Whoever has this link can ask to join.") : t("Whoever has this link can join.")}</small>
    <${JoinLink} key=${invite_code} link=${shareLink(withQuery(club.path, { code: secret ? invite_code : null }))} />
    ${club.runs && html`<${Invitations} club=${club} />`}
    ${secret && html`<div class="row"><${Action} look="quiet" ask=${t("Replace the link? The old one stops working at once. Members stay.")}
      yes=${t("Yes, replace it")} run=${() => club.act("post", "/invite-code")}>${t("Replace the link")}<//></div>`}
  </section>`;
}
