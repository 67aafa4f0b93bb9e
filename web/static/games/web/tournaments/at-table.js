// What a table says of its tournament: which it is, and after the game what comes next.
import { t } from "../core/language.js";
import { tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { useTournament } from "./feed.js";
import { YourPart } from "./entering.js";
import { Progress } from "./progress.js";
import { roundName } from "./words.js";

export const TournamentLine = ({ tournament: { id, name, round }, children }) =>
  html`<p class="of-tournament">${children}<a href=${`#${tournamentPath(id)}`}><bdi>${name}</bdi></a><span>${roundName(round)}</span></p>`;

export function AfterTable({ id }) {
  const { view, lost } = useTournament(id);
  if (lost) return null;
  return html`<div class="stack after-table">
    ${view && html`<${Progress} view=${view} /><${YourPart} view=${view} />`}
    <a class="button primary" href=${`#${tournamentPath(id)}`}>${view?.status === "finished" ? t("Final standings") : t("Standings")}</a>
  </div>`;
}
