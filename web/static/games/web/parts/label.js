// What goes beside the name of a player whom a program plays, or whom an app brought.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";

export const labelOf = ({ automated, app }) => [automated && t("program"), app && t("via {app}", { app: app.name })].filter(Boolean).join(" ");

export function Label({ player }) {
  const words = labelOf(player);
  return words && html` <bdi class="tag label" title=${words}>${words}</bdi>`;
}

export const Labelled = ({ player }) => html`<bdi>${player.username}</bdi><${Label} player=${player} />`;
