// Who is waiting for the player: their turns, the most urgent first, and then their invitations.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { gamePath } from "../core/route.js";
import { html, useState } from "../core/ui.js";
import { invitationRows } from "../tournaments/lists.js";
import { Action } from "./forms.js";
import { PlayerLink, gameRow } from "./lists.js";
import { clubInvitationRows } from "./my-clubs.js";
import { Terms } from "./rules.js";

// More than this would push the invitations off a small phone's screen.
const TURNS_BEFORE_INVITATIONS = 3;

/** `invitations`, `tournaments` and `clubs` are sources, as the loading hooks give them. */
export function WaitingForYou({ turns, invitations, tournaments, clubs }) {
  const [expanded, setExpanded] = useState(false);
  const tableRow = ({ game, inviter }) => html`<li key=${game.id} class="row invitation">
    <span class="grow">${t("{name} invites you", { name: html`<${PlayerLink} player=${inviter} />` })}<${Terms} game=${game} /></span>
    <a class="button primary" href=${`#${gamePath(game.id)}`}>${t("See the table")}</a>
    <${Action} run=${() => api.delete(`/me/invitations/${game.id}`).finally(invitations.reload)}>${t("Decline")}<//>
  </li>`;
  const invited = [...(invitations.data ?? []).map(tableRow), ...invitationRows(tournaments), ...clubInvitationRows(clubs)];
  const shown = invited.length && !expanded ? turns.slice(0, TURNS_BEFORE_INVITATIONS) : turns;
  return turns.length + invited.length > 0 && html`<section class="card waiting-for-you">
    <h2>${t("Waiting for you")}</h2>
    <ul class="rows">
      ${shown.map(gameRow)}
      ${shown.length < turns.length && html`<li><button class="link" onClick=${() => setExpanded(true)}>${t("Show more of your turns")}</button></li>`}
      ${invited}
    </ul>
    ${invitations.more && html`<${Action} run=${invitations.more}>${t("Show more invitations")}<//>`}
  </section>`;
}
