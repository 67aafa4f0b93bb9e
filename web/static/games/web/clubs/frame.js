// What the club screens share: a page that is closed to the reader, and the frame of an organiser's form.
import { t } from "../core/language.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Entry } from "../parts/entry.js";
import { Pending } from "../parts/lists.js";

/** For a club or a season that has not loaded, or is closed to the reader. */
export function Unseen({ source }) {
  if (!source.lost) return html`<${Pending} source=${source} />`;
  return html`<div class="narrow">
    <h1>${t("Nothing here")}</h1>
    <p role="alert">${t("It is for a club's members, or it has closed. A club's link can be replaced, so ask an organiser for the latest.")}</p>
    ${!session.get() && html`<${Entry} />`}
    <p><a href="#/clubs">${t("See other clubs")}</a></p>
  </div>`;
}

/** `of` is the club or the season that the form belongs to. */
export const ForOrganisers = ({ title, of, children }) => html`<div class="narrow">
  <div><a href=${`#${of.path}`}><bdi>${of.view.name}</bdi></a><h1>${title}</h1></div>
  ${of.runs ? children : html`<p class="muted">${t("Only the club's owners and organisers can do that.")}</p>`}
</div>`;
