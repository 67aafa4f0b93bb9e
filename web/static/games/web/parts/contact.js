// Whom a player is sent to when the server cannot help them by itself.
import { t } from "../core/language.js";
import { contact, contactLink } from "../core/server.js";
import { html } from "../core/ui.js";

/** Fills the place named `operator` in a sentence. */
export function whomToAsk() {
  return contact
    ? t("whoever runs this server ({contact})", { contact: html`<a href=${contactLink}>${contact}</a>` })
    : t("whoever runs this server");
}
