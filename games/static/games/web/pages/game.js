// One game, in whichever state it is.
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { terms } from "../core/words.js";
import { isOver, useGame } from "../game/feed.js";
import { Playing } from "../game/playing.js";
import { Replay } from "../game/replay.js";
import { Result } from "../game/result.js";
import { Waiting } from "../game/waiting.js";
import { Entry } from "../parts/entry.js";
import { Pending } from "../parts/lists.js";

function screenFor(view, replay) {
  if (!view.started_at) return isOver(view) ? Result : Waiting;
  return replay && isOver(view) ? Replay : Playing;
}

export function GamePage({ parts: [id, replay], query }) {
  // A link pasted from a message often drags punctuation along.
  const code = query.get("code")?.match(/\w+/)?.[0];
  const game = useGame(id, code);
  if (game.lost) {
    return html`<div class="narrow">
      <h1>No table here</h1>
      <p>This game is private or does not exist. Ask for its invite link${session.get() ? "" : ", or sign in if you have a seat"}.</p>
      ${!session.get() && html`<${Entry} />`}
    </div>`;
  }
  if (!game.view) return html`<${Pending} source=${game} />`;
  return html`<h1 class="terms">${replay && "Replay · "}${terms(game.view)}</h1>
    <${screenFor(game.view, replay)} key=${Boolean(game.view.you)} ...${game} code=${code} />`;
}
