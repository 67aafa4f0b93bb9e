// The little that other screens show of clubs: invitations, and links to them.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { html } from "../core/ui.js";
import { Action } from "./forms.js";

// No event tells of an invitation, so this loads again at the stream's regular checks.
export const useMyClubs = () => useLoad(() => api.all("/me/clubs"), [], () => false);

const ClubLink = ({ id, name }) => html`<a href=${`#/clubs/${id}`}><bdi>${name}</bdi></a>`;

export function clubInvitationRows(source) {
  const invitation = ({ id, name }) => html`<li key=${id} class="row invitation">
    <span class="grow">${t("You are invited to the club {club}", { club: html`<strong><bdi>${name}</bdi></strong>` })}</span>
    <a class="button primary" href=${`#/clubs/${id}`}>${t("See the club")}</a>
    <${Action} label=${t("Decline {tournament}", { tournament: name })} run=${() => api.post(`/clubs/${id}/leave`).finally(source.reload)}>${t("Decline")}<//>
  </li>`;
  return source.data?.filter(({ you }) => you.invited).map(invitation) ?? [];
}

export function MyClubs({ source }) {
  const joined = source.data?.filter(({ you }) => you.role) ?? [];
  return joined.length > 0 && html`<section class="card"><h2>${t("My clubs")}</h2>
    <ul class="rows">${joined.map(({ id, name }) => html`<li key=${id}><${ClubLink} id=${id} name=${name} /></li>`)}</ul>
  </section>`;
}

/** Somebody who has left a private club can no longer read its name, and is shown nothing. */
export function OfClub({ id }) {
  const club = useLoad(() => api.get(`/clubs/${id}`), [id]).data;
  return club && html`<${ClubLink} id=${id} name=${club.name} />`;
}
