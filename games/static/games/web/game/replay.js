// An ended game, one step at a time, with every hand face up.
import { useEvery } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { html, useMemo, useState } from "../core/ui.js";
import { BidsSoFar, Felt } from "./felt.js";
import { beatsOf, handsOf, sceneAt } from "./scene.js";
import { Story, tellBeat } from "./story.js";

export function Replay({ view, log, code }) {
  const beats = useMemo(() => beatsOf(log), [log]), last = beats.length - 1;
  const [index, setIndex] = useState(0), [playing, setPlaying] = useState(false);
  const show = (step) => setIndex(Math.max(0, Math.min(last, step)));
  useEvery(1800, () => playing && (index < last ? show(index + 1) : setPlaying(false)));
  const scene = sceneAt(view, log, beats[index].until);
  scene.seats = scene.seats.map((seat) => ({ ...seat, missed: 0, away_until: null }));
  function toggle() {
    if (index === last) show(0);
    setPlaying(!playing);
  }
  return html`<div class="game">
    <div class="stage">
      <${Felt} view=${view} scene=${scene} hands=${handsOf(log, scene.round.number)} />
      <section class="card controls" aria-label="Replay">
        <p role="status">${tellBeat(view, log, beats[index])}</p>
        <input type="range" aria-label="Step" min="1" max=${last + 1} value=${index + 1}
          onInput=${(event) => show(event.target.value - 1)} />
        <div class="row">
          <button aria-disabled=${index === 0} onClick=${() => show(index - 1)}>Back</button>
          <button class="primary" aria-disabled=${index === last} onClick=${() => show(index + 1)}>Forward</button>
          <button onClick=${toggle}>${playing ? "Pause" : "Play"}</button>
          <span class="muted grow">Step ${index + 1} of ${last + 1}</span>
          <a href=${`#${gamePath(view.id, code)}`}>Result</a>
        </div>
      </section>
    </div>
    <div class="side">
      <${BidsSoFar} view=${view} round=${scene.round} />
      <section class="card"><h2>History</h2>
        <${Story} view=${view} label="History" events=${log.slice(0, beats[index].until)} />
      </section>
    </div>
  </div>`;
}
