// A game that has started, for a player or a spectator.
import { useAction } from "../core/loading.js";
import { note, notesOn } from "../core/storage.js";
import { classes, html, useEffect } from "../core/ui.js";
import { Action, Trouble } from "../parts/forms.js";
import { Countdown } from "../parts/lists.js";
import { TableRules } from "../parts/rules.js";
import { isOver } from "./feed.js";
import { BidsSoFar, Felt } from "./felt.js";
import { Orders } from "./orders.js";
import { usePace } from "./pace.js";
import { Picker } from "./picker.js";
import { Result } from "./result.js";
import { handsOf, sceneAt } from "./scene.js";
import { Story, ending, nameOf, tellBeat } from "./story.js";
import { Talk } from "./talk.js";

/** Until the reveal is shown, other hands stay covered even if the log already has them. */
function visibleHands({ you, round }, log, scene) {
  const ended = handsOf(log, scene.round.number);
  if (scene.outcome) return ended;
  const mine = you && (round?.number === scene.round.number ? you.dice : ended[you.seat]);
  return mine?.length ? { [you.seat]: mine } : {};
}

function noteHand({ id, you, round }) {
  if (!round || !you?.dice.length) return;
  note(id, { hands: { [round.number]: { seat: you.seat, dice: you.dice }, ...notesOn(id).hands } });
}

function Controls({ view, scene, pace, act }) {
  const move = useAction();
  const mine = !pace.behind && view.you?.legal;
  const send = (body) => move.run(() => act("post", "/moves", { ...body, turn: view.turn.number }));
  const late = ["stale_turn", "not_your_turn", "game_not_active"].includes(move.error?.code);
  return html`<section class=${classes("card controls", mine && "mine")} aria-label="Turn">
    ${pace.behind
      ? html`<div class="row spread">
          <h2>${scene.outcome ? "Cups up!" : html`<bdi>${nameOf(view, scene.toMove)}</bdi> to move…`}</h2>
          <div class="row">
            ${scene.outcome && html`<button class="primary" onClick=${pace.next}>Next round</button>`}
            <button onClick=${pace.skip}>Skip ahead</button>
          </div>
        </div>`
      : html`<div class="row spread">
          <h2>${mine ? "Your turn" : html`Waiting for <bdi>${nameOf(view, scene.toMove)}</bdi>`}</h2>
          ${move.busy ? html`<span class="muted">Sending…</span>` : html`<${Countdown} deadline=${view.turn.deadline} />`}
        </div>`}
    ${scene.outcome && html`<p class="muted">${ending(view, scene.outcome)}</p>`}
    ${mine && html`<${Picker} key=${view.turn.number} view=${view} busy=${move.busy} onMove=${send} />`}
    ${!view.you && html`<p class="muted">You are watching. Hands stay hidden until the cups go up.</p>`}
    <${Trouble} error=${late ? { message: "Play had moved on, so your last move was not made." } : move.error} />
  </section>`;
}

export function Playing({ view, log, act, code }) {
  const pace = usePace(view, log);
  const scene = sceneAt(view, log, pace.beat.until);
  const hands = visibleHands(view, log, scene);
  const inPlay = view.status === "active" && view.you?.dice.length > 0;
  const prompt = !pace.behind && view.you?.legal ? ` Your turn. You hold ${view.you.dice.join(", ")}.` : "";
  useEffect(() => noteHand(view), [view.round?.number]);

  return html`<div class="game">
    <div class="stage">
      ${pace.missed.length > 0 && html`<section class="card missed">
        <div class="row spread"><h2>While you were away</h2><button onClick=${pace.dismiss}>Got it</button></div>
        <${Story} view=${view} label="What you missed" events=${log.slice(pace.missed[0].event.seq - 1, pace.missed.at(-1).until)} />
      </section>`}
      <${Felt} view=${view} scene=${scene} hands=${hands} />
      <p class="unseen" aria-live="polite" aria-atomic="true">${tellBeat(view, log, pace.beat) + prompt}</p>
      ${isOver(view) && !pace.behind
        ? html`<${Result} view=${view} log=${log} code=${code} />`
        : html`<${Controls} view=${view} scene=${scene} pace=${pace} act=${act} />`}
    </div>
    <div class="side">
      <${BidsSoFar} view=${view} round=${scene.round} />
      ${view.you && html`<${Talk} id=${view.id} />`}
      ${inPlay && html`<${Orders} view=${view} round=${scene.round} act=${act} />`}
      <details class="card"><summary>History</summary>
        <${Story} view=${view} label="History" events=${log.slice(0, pace.beat.until)} />
      </details>
      <details class="card"><summary>Rules of this table</summary><${TableRules} game=${view} /></details>
      ${inPlay && html`<${Action} look="quiet" ask="Resign? You lose your dice and leave this game."
        run=${() => act("post", "/moves", { type: "resign", turn: view.turn.number })}>Resign<//>`}
    </div>
  </div>`;
}
