// Whom a player is sent to when the server cannot help them by itself.
import { contact } from "../core/server.js";
import { html } from "../core/ui.js";

/** Words to follow "Ask". */
export function WhomToAsk() {
  const href = contact.startsWith("https://") ? contact : `mailto:${contact}`;
  return html`whoever runs this server${contact && html` (<a href=${href}>${contact}</a>)`}`;
}
