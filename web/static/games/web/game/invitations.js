// Who was asked to a waiting table, and what they said.
import { api } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { session } from "../core/session.js";
import { classes, html } from "../core/ui.js";
import { Action } from "../parts/forms.js";
import { NameLink } from "./name.js";

const ANSWERS = { open: tc("invitation", "Asked"), accepted: tc("invitation", "Came"), declined: tc("invitation", "Declined"), withdrawn: tc("invitation", "Withdrawn") };

export const useInvitations = (id) => useLoad(
  () => api.all(`/games/${id}/invitations`),
  [id],
  (name, data) => (name === "invitations" && data.game_id === id) || (name === "game" && data.id === id && isMine(data)),
);

export const manages = (game) => Boolean(game.manager) && game.manager.id === session.get()?.player.id;
export const inCharge = (view) => manages(view) || view.you?.seat === view.host;

const isMine = (game) => manages(game) || game.seats.some(({ player }) => player.id === session.get()?.player.id);

export function Invitations({ view, invitations }) {
  if (!invitations.data?.length) return null;
  const mayWithdraw = (inviter) => inCharge(view) || inviter.id === session.get()?.player.id;
  const withdraw = (player) => api.delete(`/games/${view.id}/invitations/${player.id}`).finally(invitations.reload);
  return html`<ul class="asked" aria-label=${t("Invitations")} aria-live="polite">
    ${invitations.data.map(({ player, inviter, status, seat_held }) => html`<li key=${player.id} class="row">
      <span class="grow"><${NameLink} player=${player} /></span>
      <span class=${classes("tag", status === "accepted" && "gold")}>${seat_held ? t("Seat held") : ANSWERS[status] ?? status}</span>
      ${status === "open" && mayWithdraw(inviter) && html`<${Action} look="link"
        label=${t("Withdraw the invitation to {name}", { name: player.username })} run=${() => withdraw(player)}>${tc("invitation", "Withdraw")}<//>`}
    </li>`)}
  </ul>`;
}
