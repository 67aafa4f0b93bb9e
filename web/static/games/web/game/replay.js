// An ended game, one step at a time, with every hand face up.
import { t, tc } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { gamePath, route, setQuery } from "../core/route.js";
import { html, useEffect, useMemo, useRef, useState } from "../core/ui.js";
import { Chart } from "../review/chart.js";
import { Findings, LuckAndPlay, WHOLE_TABLE, momentsOf } from "../review/findings.js";
import { useReview } from "../review/loading.js";
import { Verdict } from "../review/verdict.js";
import { handsAt } from "./earlier-hands.js";
import { BidsSoFar, Felt } from "./felt.js";
import { beatsOf, sceneAt } from "./scene.js";
import { Story, tellBeat } from "./story.js";

// Safari allows a page only so many changes of address, and dragging the slider would use them up.
const SETTLE_MS = 300;

/** The index of the step on show. It is kept in the address, for a reload or a shared link. */
function useStep(last) {
  const within = (step) => Math.max(0, Math.min(last, step));
  const asked = within((parseInt(route.get().query.get("step"), 10) || 1) - 1);
  const [index, setIndex] = useState(asked);
  useEffect(() => {
    if (index === asked) return undefined;
    const { hash } = location;
    const keep = () => location.hash === hash && setQuery({ ...Object.fromEntries(route.get().query), step: index + 1 });
    const timer = setTimeout(keep, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [index, asked]);
  return [index, (step) => setIndex(within(step))];
}

export function Replay({ view, log, code }) {
  const beats = useMemo(() => beatsOf(log), [log]), last = beats.length - 1;
  const [index, show] = useStep(last), [playing, setPlaying] = useState(false);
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
  useEffect(() => {
    const { query } = route.get(), linked = review?.moves[parseInt(query.get("move"), 10)];
    if (linked && !query.has("step")) jump(linked.step);
  }, [Boolean(review)]);
  return html`<div class="game replay">
    <${Findings} view=${view} source=${source} review=${review} seat=${seat} onPick=${setSeat} step=${index} onJump=${jump} />
    <section class="stage" aria-label=${t("Replay")} ref=${stage} tabindex="-1">
      <div class="card row steps">
        <${Chart} view=${view} review=${review} seat=${seat === WHOLE_TABLE ? view.winner ?? 0 : seat}
          moments=${momentsOf(review, seat)} step=${index} last=${last} onSeek=${show} />
        <div class="buttons">
          <button aria-disabled=${index === 0} onClick=${() => show(index - 1)}>${tc("replay", "Back")}</button>
          <button class="primary" aria-disabled=${index === last} onClick=${() => show(index + 1)}>${tc("replay", "Forward")}</button>
        </div>
        <button onClick=${toggle}>${playing ? tc("replay", "Pause") : tc("replay", "Play")}</button>
        <input type="range" aria-label=${tc("replay", "Step")} min="1" max=${last + 1} value=${index + 1}
          onInput=${(event) => show(event.target.value - 1)} />
        <span class="muted">${t("Step {step} of {steps}", { step: index + 1, steps: last + 1 })}</span>
        <a href=${`#${gamePath(view.id, code)}`}>${t("Result")}</a>
      </div>
      <${Felt} view=${view} scene=${scene} hands=${handsAt(view, log, scene)} />
      <${Verdict} view=${view} move=${review?.moves.find(({ step }) => step === index)} />
      <p class="card" role="status">${tellBeat(view, log, beats[index])}</p>
    </section>
    <div class="side">
      ${review && html`<${LuckAndPlay} view=${view} review=${review} />`}
      <${BidsSoFar} view=${view} round=${scene.round} />
      <section class="card"><h2>${t("History")}</h2>
        <${Story} view=${view} label=${t("History")} events=${log.slice(0, beats[index].until)} />
      </section>
    </div>
  </div>`;
}
