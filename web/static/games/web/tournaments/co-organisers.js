// Those who help to run a tournament, and naming more.
import { t, tc } from "../core/language.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Action, Field, Form } from "../parts/forms.js";
import { PlayerLink } from "../parts/lists.js";
import { usePart } from "./feed.js";

export function CoOrganisers({ event }) {
  const named = usePart(event, "/organisers").data?.results ?? [], me = session.get()?.player.id;
  const leads = !named.some(({ player }) => player.id === me);
  const remove = (player) => () => event.act("delete", `/organisers/${player.id}`);
  async function add({ username }, form) {
    await event.act("post", "/organisers", { username });
    form.reset();
  }
  const row = ({ player }) => html`<li class="row" key=${player.id}>
    <span class="grow"><${PlayerLink} player=${player} /></span>
    ${leads && html`<${Action} look="small quiet" label=${t("Remove {name} as co-organiser", { name: player.username })} run=${remove(player)}>${tc("entrant", "Remove")}<//>`}
    ${player.id === me && html`<${Action} look="small quiet" ask=${t("Stop being a co-organiser?")} run=${remove(player)}>${tc("co-organiser", "Step down")}<//>`}
  </li>`;
  return html`<details><summary>${t("Co-organisers")}</summary><div class="stack">
    <small>${t("They can edit it, start it, invite and remove players, and call it off.")}${event.view.club && html` ${t("The club's organisers can already.")}`}</small>
    ${named.length > 0 && html`<ul class="rows">${named.map(row)}</ul>`}
    ${leads && html`<${Form} onSubmit=${add} submit=${t("Add a co-organiser")} look="">
      <${Field} label=${t("Their username")} name="username" maxlength="100" autocapitalize="none" autocomplete="off" required />
    <//>`}
  </div></details>`;
}
