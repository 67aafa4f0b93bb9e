// The tables that a player has made for others.
import { t } from "../core/language.js";
import { usePages } from "../core/loading.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { List, gameRow } from "./lists.js";

export function ManagedTables() {
  const mine = (name, game) => name === "game" && game.manager?.id === session.get()?.player.id;
  const games = usePages("/me/games", { role: "manager", limit: 10 }, mine);
  return games.data?.length > 0 &&
    html`<section class="card"><h2>${t("Tables I manage")}</h2><${List} source=${games} row=${gameRow} /></section>`;
}
