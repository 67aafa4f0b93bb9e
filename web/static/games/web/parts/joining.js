// What a visitor must know before making an account: whether they may, and on what terms.
import { t } from "../core/language.js";
import { registration } from "../core/server.js";
import { html } from "../core/ui.js";
import { whomToAsk } from "./contact.js";

/** `page` is the account page that takes an invitation: "register", or "keep" for a guest. */
export function WhoMayJoin({ page }) {
  const operator = whomToAsk();
  if (registration === "closed") return html`<p>${t("This server takes no new players. Ask {operator}.", { operator })}</p>`;
  if (registration === "invite") {
    const onward = `/account/${page}?next=${encodeURIComponent(`/${location.hash}`)}`;
    return html`<p>${t("This server is by invitation. Ask {operator} for an invitation link.", { operator })}
      ${" "}<a href=${onward}>${t("I have an invitation")}</a></p>`;
  }
  const privacy = html`<a href="/privacy">${t("your privacy")}</a>`, terms = html`<a href="/terms">${t("the terms")}</a>`;
  return html`<p class="muted"><small>${t("Before you join, read about {privacy} and {terms}.", { privacy, terms })}</small></p>`;
}
