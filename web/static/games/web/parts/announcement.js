// One line of news, with the way to what it is about.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";

export const Announcement = ({ to, action, onDismiss, children }) => html`<div class="card row announcement">
  <p class="grow">${children}</p>
  <a class="button primary" href=${`#${to}`}>${action}</a>
  <button type="button" aria-label=${t("Dismiss this news")} onClick=${onDismiss}>×</button>
</div>`;
