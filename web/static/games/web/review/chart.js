// Each seat's chance of winning, drawn along the steps of the replay.
import { t, tc } from "../core/language.js";
import { html } from "../core/ui.js";
import { SeatName } from "../game/name.js";
import { isYou, nameOf } from "../game/story.js";
import { percent } from "./words.js";

/** Just before each deal, on either side of each of these moves, and then at the end. */
function courseOf({ chances, seats, roundSteps }, seat, last, moves = []) {
  const during = (round) => moves.filter((move) => move.round === round)
    .flatMap(({ step, chance_before, chance_after }) => [[step - 1, chance_before], [step, chance_after]]);
  const rounds = chances.flatMap((each, index) => [[Math.max(roundSteps[index] - 0.5, 0), each.seats[seat]], ...during(each.round)]);
  return [...rounds, [last, seats[seat].end]];
}

function heightAt(course, step) {
  const next = course.findIndex(([at]) => at >= step), [to, after] = course[next];
  const [from, before] = course[next - 1] ?? [to - 1, after];
  return before + ((after - before) * (step - from)) / (to - from);
}

/** `seat` is drawn bold. The slider beside it does by keyboard what a tap on it does. */
export function Chart({ view, review, seat, moments, step, last, onSeek }) {
  const footing = html`<small>${t("At each judged move, the bold line goes by what that player knew.")}</small>`;
  if (!review) return html`<figure class="chances"><figcaption>${t("Chance of winning")}</figcaption><div class="plot"></div>${footing}</figure>`;
  const across = (at) => (100 * at) / last;
  const line = (course) => course.map(([at, chance]) => `${across(at)},${100 * (1 - chance)}`).join(" ");
  const judged = review.moves.filter((move) => move.seat === seat && move.grade);
  const course = courseOf(review, seat, last, judged), [, now] = course.findLast(([at]) => at <= step);
  const chances = courseOf(review, seat, last).map(([, chance], index) => (index < review.chances.length
    ? t("round {number} {chance}", { number: index + 1, chance: percent(chance) })
    : t("end {chance}", { chance: percent(chance) }))).join(tc("between the items of a list", ", "));
  const label = isYou(view, seat)
    ? t("Your chance of winning: {chances}", { chances })
    : t("Chance of winning for {name}: {chances}", { name: nameOf(view, seat), chances });
  function seek({ currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(Math.round(((clientX - left) / width) * last));
  }
  function mark({ move }, index) {
    const at = review.moves[move].step;
    function jump(event) {
      event.stopPropagation();
      onSeek(at);
    }
    return html`<span class="mark" onClick=${jump} style=${{ left: `${across(at)}%`, top: `${100 * (1 - heightAt(course, at))}%` }}>${index + 1}</span>`;
  }
  return html`<figure class="chances">
    <figcaption>${t("Chance of winning")} <span class="key"><${SeatName} view=${view} seat=${seat} /> <b>${percent(now)}</b></span>
      <span class="key others">${view.seats.length > 2 ? tc("rivals", "Others") : t("Rival")}</span></figcaption>
    <div class="plot" role="img" aria-label=${label} onClick=${seek}>
      <span class="scale">${[1, 0.5, 0].map((chance) => html`<span>${percent(chance)}</span>`)}</span>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class="grid" d=${`M0 50H100${review.roundSteps.slice(1).map((at) => `M${across(at)} 0V100`).join("")}`} />
        <polygon points=${`0,100 ${line(course)} 100,100`} />
        ${review.seats.map((each) => each.seat !== seat && html`<polyline points=${line(courseOf(review, each.seat, last))} />`)}
        <polyline class="chosen" points=${line(course)} />
        <path class="cursor" d=${`M${across(step)} 0V100`} />
      </svg>
      ${moments.map(mark)}
    </div>
    ${footing}
  </figure>`;
}
