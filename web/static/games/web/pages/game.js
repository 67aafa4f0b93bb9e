// One game, in whichever state it is.
import { t } from "../core/language.js";
import { session } from "../core/session.js";
import { html, useEffect } from "../core/ui.js";
import { CallOff } from "../game/call-off.js";
import { isOver, useGame } from "../game/feed.js";
import { Playing, Replay, Result, TournamentLine, fetchTable } from "../game/later.js";
import { Waiting } from "../game/waiting.js";
import { bankAndLimit, perTurn } from "../parts/clock-words.js";
import { Entry } from "../parts/entry.js";
import { Pending } from "../parts/lists.js";
import { OfClub } from "../parts/my-clubs.js";
import { RulesName, useRuleBook } from "../parts/rules.js";

function screenFor(view, replay) {
  if (!view.started_at) return isOver(view) ? Result : Waiting;
  return replay && isOver(view) ? Replay : Playing;
}

function Unseen({ game }) {
  if (!session.get()) {
    return html`<h1>${t("Sign in to see this table")}</h1>
      <p>${t("A private table opens only to its players, to those invited and by its invite link.")}</p>
      <${Entry} />`;
  }
  const [title, text] = game.error.removed ? [t("You were removed"), game.error.message]
    : game.view ? [t("This table is closed to you"), t("You no longer have a seat at it or an invitation to it.")]
    : [t("No table here"), t("This game is private or does not exist. Ask for its invite link.")];
  return html`<h1>${title}</h1><p role="alert">${text}</p><p><a href="#/">${t("Back to your games")}</a></p>`;
}

/** At a table that is still waiting, the offer of a seat says so instead. */
function wasRemoved({ view, log }) {
  if (view.you || view.status === "waiting" || !session.get()) return false;
  return log.findLast(({ data }) => data.player_id === session.get().player.id)?.data.removed;
}

export function GamePage({ parts: [id, replay], query }) {
  // A link pasted from a message often drags punctuation along.
  const code = query.get("code")?.match(/\w+/)?.[0];
  const game = useGame(id, code);
  useRuleBook();
  useEffect(fetchTable, []);
  if (game.lost) return html`<div class="narrow"><${Unseen} game=${game} /></div>`;
  if (!game.view || game.error?.code === "suspended") return html`<${Pending} source=${game} />`;
  const { tournament } = game.view, club = game.view.club && html`<${OfClub} id=${game.view.club} />`;
  return html`${tournament ? html`<${TournamentLine} tournament=${tournament}>${club}<//>` : club && html`<p class="of-tournament">${club}</p>`}
    <h1 class="terms">${replay && `${t("Replay")} · `}<${RulesName} rules=${game.view.rules} /><span class="small-print"> · ${perTurn(game.view.clock.turn_seconds)}${game.view.rated && ` · ${t("rated")}`}${bankAndLimit(game.view.clock)}</span></h1>
    ${wasRemoved(game) && html`<p class="trouble">${t("You were removed from this table before the start.")}</p>`}
    <${screenFor(game.view, replay)} key=${Boolean(game.view.you)} ...${game} code=${code} />
    ${game.view.status === "active" && html`<div><${CallOff} view=${game.view} act=${game.act} /></div>`}`;
}
