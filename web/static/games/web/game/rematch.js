// The offer of another game, for as long as it can be taken up.
import { api } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { html } from "../core/ui.js";
import { Action } from "../parts/forms.js";
import { rematch } from "./seating.js";

function Decline({ id }) {
  const invited = useLoad(
    async () => (await api.all("/me/invitations")).some(({ game_id }) => game_id === id),
    [id],
    (name, data) => name.startsWith("invitation") && data.game_id === id,
  );
  const decline = () => api.delete(`/me/invitations/${id}`).finally(invited.reload);
  return invited.data && html`<${Action} label=${t("Decline the rematch")} run=${decline}>${t("Decline")}<//>`;
}

export function Rematch({ view, reload }) {
  const { rematch_id, rematch_status } = view, open = rematch_status === "open";
  if (rematch_status === "joined") return html`<a class="button primary" href=${`#${gamePath(rematch_id)}`}>${t("Go to the rematch")}</a>`;
  if (rematch_status === "closed") return html`<p class="muted whole">${t("The rematch has no seat for you.")}</p>`;
  const others = view.seats.filter(({ seat }) => seat !== view.you?.seat);
  if (others.every(({ player }) => player.kind === "deleted")) {
    return html`<p class="muted whole">${tn("No rematch: your opponent has closed their account.", "No rematch: your opponents have closed their accounts.", { count: others.length })}</p>`;
  }
  return html`
    <${Action} key=${rematch_status} look="primary" run=${() => rematch(view).finally(reload)}>${open ? t("Join the rematch") : t("Rematch")}<//>
    ${open && html`<${Decline} id=${rematch_id} />`}`;
}
