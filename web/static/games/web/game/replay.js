// An ended game, one step at a time, with every hand face up.
import { useEvery } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { html, useMemo, useRef, useState } from "../core/ui.js";
import { Chart } from "../review/chart.js";
import { Findings, LuckAndPlay, WHOLE_TABLE, momentsOf } from "../review/findings.js";
import { useReview } from "../review/loading.js";
import { Verdict } from "../review/verdict.js";
import { BidsSoFar, Felt } from "./felt.js";
import { beatsOf, handsOf, sceneAt } from "./scene.js";
import { Story, tellBeat } from "./story.js";
import { oncePerTap } from "./taps.js";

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
  const { source, review } = useReview(view, code, beats), stage = useRef();
  const [seat, setSeat] = useState(view.you?.seat ?? WHOLE_TABLE);
  function jump(step) {
    setPlaying(false);
    show(step);
    stage.current.focus({ preventScroll: true });
    stage.current.scrollIntoView();
  }
  return html`<div class="game replay">
    <section class="stage" aria-label="Replay" ref=${stage} tabindex="-1">
      <div class="card row steps">
        <${Chart} view=${view} review=${review} seat=${seat === WHOLE_TABLE ? view.winner ?? 0 : seat}
          moments=${momentsOf(review, seat)} step=${index} last=${last} onSeek=${show} />
        <div class="buttons">
          <button aria-disabled=${index === 0} onClick=${() => show(index - 1)}>Back</button>
          <button class="primary" aria-disabled=${index === last} onClick=${() => show(index + 1)}>Forward</button>
        </div>
        <button onClick=${oncePerTap(toggle)}>${playing ? "Pause" : "Play"}</button>
        <input type="range" aria-label="Step" min="1" max=${last + 1} value=${index + 1}
          onInput=${(event) => show(event.target.value - 1)} />
        <span class="muted">Step ${index + 1} of ${last + 1}</span>
        <a href=${`#${gamePath(view.id, code)}`}>Result</a>
      </div>
      <${Felt} view=${view} scene=${scene} hands=${handsOf(log, scene.round.number)} />
      <${Verdict} view=${view} move=${review?.moves.find(({ step }) => step === index)} />
      <p class="card" role="status">${tellBeat(view, log, beats[index])}</p>
    </section>
    <${Findings} view=${view} source=${source} review=${review} seat=${seat} onPick=${setSeat} step=${index} onJump=${jump} />
    <div class="side">
      ${review && html`<${LuckAndPlay} view=${view} review=${review} />`}
      <${BidsSoFar} view=${view} round=${scene.round} />
      <section class="card"><h2>History</h2>
        <${Story} view=${view} label="History" events=${log.slice(0, beats[index].until)} />
      </section>
    </div>
  </div>`;
}
