// A game that has started, for a player or a spectator.
import { t } from "../core/language.js";
import { note, notesOn } from "../core/storage.js";
import { classes, html, useEffect } from "../core/ui.js";
import { handWords, ordinal, sentences } from "../core/words.js";
import { Action, Trouble } from "../parts/forms.js";
import { TableRules } from "../parts/rules.js";
import { Lesson, useGuide } from "../practice/first-round.js";
import { PracticePicker } from "../practice/hints.js";
import { ClockNote } from "./clock.js";
import { noteHand } from "./fairness.js";
import { isOver } from "./feed.js";
import { BidsSoFar, Felt } from "./felt.js";
import { useFit } from "./fit.js";
import { useMove, useTurnError, waitingWords } from "./moves.js";
import { NextGame, useOtherTurns } from "./next-game.js";
import { Orders } from "./orders.js";
import { OutOfTurn, maySpeak } from "./out-of-turn.js";
import { usePace } from "./pace.js";
import { Picker } from "./picker.js";
import { LastReveal, Missed, MissedTurns } from "./recap.js";
import { Result } from "./result.js";
import { handsOf, sceneAt } from "./scene.js";
import { Story, ending, isYou, nameOf, tellBeat } from "./story.js";
import { Talk } from "./talk.js";
import { Limit, Stalling, TurnNote, TurnTimer } from "./timers.js";

const BLIND = t("This round is played blind: only those with one die see their own hand.");

const isBlind = (you, { round, seats, outcome }) => Boolean(you && round.blind && !outcome) && seats[you.seat].dice_count > 1;

function promptFor(view) {
  if (maySpeak(view)) return t("You may answer this bid out of turn.");
  if (!view.you?.legal) return "";
  return sentences(t("Your turn."), view.you.blind ? BLIND : t("You hold {dice}.", { dice: handWords(view.you.dice, view.rules) }));
}

/** Until the reveal is shown, other hands stay covered even if the log already has them. */
function visibleHands({ you, round }, log, scene) {
  const ended = handsOf(log, scene.round.number);
  if (scene.outcome) return ended;
  if (!you || isBlind(you, scene)) return {};
  const mine = round?.number === scene.round.number ? you.dice : ended[you.seat];
  return mine?.length ? { [you.seat]: mine } : {};
}

function Controls({ view, log, scene, pace, move, others, guide }) {
  const mine = !pace.behind && view.you?.legal;
  const mover = () => ({ name: html`<bdi>${nameOf(view, scene.toMove)}</bdi>` });
  const place = view.you && scene.seats[view.you.seat].place;
  return html`<section class=${classes("card controls", mine && "mine")} aria-label=${t("Turn")}>
    <p class="held" role="status">${place && view.status === "active" &&
      t("You are out, in {place} place. You can watch the rest, or leave.", { place: ordinal(place) })}</p>
    ${pace.behind
      ? html`<div class="row spread">
          <h2>${scene.outcome ? t("Cups up!") : isYou(view, scene.toMove) ? t("You to move…") : t("{name} to move…", mover())}</h2>
          <div class="row">
            ${scene.outcome && html`<button class="primary" onClick=${pace.next}>${t("Next round")}</button>`}
            <button onClick=${pace.skip}>${t("Skip ahead")}</button>
          </div>
        </div>`
      : html`<div class="row spread">
          <h2>${mine ? t("Your turn") : t("Waiting for {name}", mover())}</h2>
          ${move.pending && !move.stalled ? html`<span class="muted">${t("Sending…")}</span>` : html`<${TurnTimer} view=${view} />`}
        </div>`}
    ${scene.outcome && html`<p class="muted">${ending(view, scene.outcome)}</p>`}
    ${isBlind(view.you, scene) && html`<p class="blind">${BLIND}</p>`}
    ${guide && html`<${Lesson} view=${view} log=${log} scene=${scene} yourTurn=${mine} onEnd=${guide.end} />`}
    ${mine && html`<${view.you.hints ? PracticePicker : Picker} key=${view.turn.number} view=${view}
      guided=${Boolean(guide) && scene.round.number === 1} pending=${move.pending} onMove=${move.send} />`}
    ${!pace.behind && maySpeak(view) && html`<${OutOfTurn} key=${`out of turn ${view.turn.number}`} view=${view} pending=${move.pending} onMove=${move.send} />`}
    ${!pace.behind && html`<${TurnNote} view=${view} />`}
    ${!view.you?.legal && html`<${NextGame} games=${others} />`}
    <p class="held" role="status">${move.stalled && waitingWords(move.pending, view.rules)}</p>
    <${Trouble} error=${move.error} />
    ${!pace.behind && html`<${ClockNote} view=${view} log=${log} />`}
    ${!pace.behind && view.you && html`<${MissedTurns} view=${view} />`}
    ${!view.you && html`<p class="muted">${t("You are watching. Hands stay hidden until the cups go up.")}</p>`}
  </section>`;
}

export function Playing(game) {
  const { view, log, act, code, reload } = game;
  const move = useMove(game), resigning = useTurnError(game);
  const guide = useGuide(view);
  const pace = usePace(view, log, guide?.waitsAt);
  const scene = sceneAt(view, log, pace.beat.until);
  const holding = view.you?.dice.length > 0 || Boolean(view.you?.blind);
  const stage = useFit({ everySeat: !holding || (Boolean(scene.outcome) && view.seats.length > 2) });
  const hands = visibleHands(view, log, scene);
  const inPlay = view.status === "active" && holding;
  const prompt = pace.behind ? "" : promptFor(view);
  useEffect(() => noteHand(view), [view.version]);
  const others = useOtherTurns(view), ended = isOver(view) && !pace.behind;
  const recap = pace.missed.length > 0 && html`<${Missed} view=${view} onDismiss=${pace.dismiss}
    events=${log.slice(pace.missed[0].event.seq - 1, pace.missed.at(-1).until)} />`;

  return html`<div class="game">
    <div class="stage" ref=${stage}>
      ${view.ends_at && html`<${Limit} view=${view} /><${Stalling} view=${view} />`}
      <${Felt} view=${view} scene=${scene} hands=${hands} />
      <p class="unseen" aria-live="polite" aria-atomic="true">${sentences(tellBeat(view, log, pace.beat), prompt)}</p>
      ${!ended && recap}
      ${ended
        ? html`<${Trouble} error=${move.error} /><${NextGame} games=${others} />
          <${Result} view=${view} log=${log} code=${code} reload=${reload} />${recap}`
        : html`<${Controls} view=${view} log=${log} scene=${scene} pace=${pace} move=${move} others=${others} guide=${guide} />`}
      ${!scene.outcome && html`<${LastReveal} view=${view} events=${log.slice(0, pace.beat.until)} />`}
    </div>
    <div class="side">
      <${BidsSoFar} view=${view} round=${scene.round} />
      ${view.you && html`<${Talk} view=${view} />`}
      ${inPlay && html`<${Orders} game=${game} round=${scene.round} move=${move} />`}
      <details class="card"><summary>${t("History")}</summary>
        <${Story} view=${view} label=${t("History")} events=${log.slice(0, pace.beat.until)} />
      </details>
      <details class="card"><summary>${t("Rules of this table")}</summary><${TableRules} game=${view} /></details>
      ${inPlay && html`<${Action} look="quiet" yes=${t("Yes, resign")} ask=${t("Resign? You lose your dice and leave this game.")}
        run=${() => resigning.guard(() => act("post", "/moves", { type: "resign" }))}>${t("Resign")}<//>`}
      ${inPlay && html`<${Trouble} error=${resigning.error} />`}
    </div>
  </div>`;
}
