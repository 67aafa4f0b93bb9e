// The table itself: seats around the felt, and the standing bid or the reveal in the middle.
import { t, tc, tn } from "../core/language.js";
import { classes, html } from "../core/ui.js";
import { faces, handWords, ordinal, stakeCount } from "../core/words.js";
import { Bid, Cup, Die, Hand, Padlock } from "../parts/dice.js";
import { Label } from "../parts/label.js";
import { showBox } from "./bid-extras.js";
import { countedIn, guideTo } from "./guide.js";
import { Name, SeatName } from "./name.js";
import { patternWords, whyTheCount, whyTheLoss } from "./reasons.js";
import { directionOf, movesIn, passerIn, showingsOf } from "./scene.js";
import { ending, isYou, losses, nameOf } from "./story.js";
import { Bank } from "./timers.js";

// How many of the other players sit along each side; the rest sit across the table.
const ALONG_A_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3];

/** Play runs clockwise from `nearest`, who sits at the bottom. */
export function Ring({ seats, nearest, children }) {
  const others = [...seats.slice(nearest + 1), ...seats.slice(0, nearest)];
  const side = ALONG_A_SIDE[others.length], right = others.length - side;
  return html`<section class=${classes("table", `sides-${side}`)} aria-label=${t("The table")}>
    <div class="felt"></div>
    <div class="middle">${children}</div>
    <div class="near">${seats[nearest]}</div>
    <div class="others">
      <div class="left">${others.slice(0, side)}</div>
      <div class="far">${others.slice(side, right)}</div>
      <div class="right">${others.slice(right)}</div>
    </div>
  </section>`;
}

export function Plate({ seat, you }) {
  return html`<a class="plate" href=${`#/players/${seat.player.id}`} title=${seat.player.username}
    aria-label=${you ? t("{name} (you)", { name: seat.player.username }) : seat.player.username}>
    <${Name} player=${seat.player} />${you && html`<small>${t("you")}</small>`}
  </a><${Label} player=${seat.player} />`;
}

function Speech({ rules, seat, scene: { outcome, round } }) {
  if (outcome?.by === seat && outcome.count !== null) {
    return html`<span class="speech shout">${outcome.ended_by === "exact" ? t("Exact!") : outcome.doubted_pass ? t("Doubt!") : t("Liar!")}</span>`;
  }
  const moves = movesIn(round), move = moves.findLast((each) => each.seat === seat);
  if (!move) return null;
  const standing = move === moves.at(-1) || move.bid === round.bids.at(-1);
  if (outcome && !standing) return null;
  return html`<span key=${moves.indexOf(move)} class=${classes("speech", !standing && "old")}><${Said} bid=${move.bid} rules=${rules} /></span>`;
}

const Said = ({ bid, rules }) => (bid ? html`<${Bid} bid=${bid} rules=${rules} />` : html`<b>${tc("move", "Pass")}</b>`);

function Covered({ count, shown, rules }) {
  const hidden = count - shown.length;
  const label = shown.length
    ? tn("Shown dice: {shown}; {count} die under the cup", "Shown dice: {shown}; {count} dice under the cup", { shown: handWords(shown, rules), count: hidden })
    : tn("{count} die under the cup", "{count} dice under the cup", { count: hidden });
  return html`<span class="hand hidden" role="img" aria-label=${label}>
    ${shown.map((face) => html`<${Die} face=${face} rules=${rules} look="open" />`)}
    ${Array.from({ length: hidden }, () => html`<${Die} />`)}
  </span>`;
}

const Lives = ({ rules, lives }) => html`<span class="remark lives" role="img" aria-label=${stakeCount(rules, lives)}>
  ${"♥".repeat(lives)}<span>${"♡".repeat(rules.lives - lives)}</span>
</span>`;

function Seat({ view, scene, seat, dice }) {
  const { outcome, round, toMove, winner } = scene;
  const delta = outcome?.changes.find((change) => change.seat === seat.seat)?.delta;
  const moving = toMove === seat.seat, out = !seat.dice_count;
  const { rules } = view, shown = outcome ? [] : showingsOf(round, seat.seat).flat();
  const pattern = outcome && patternWords(outcome, seat.seat);
  const remark = winner === seat.seat ? t("Winner")
    : seat.place ? t("{place} place", { place: ordinal(seat.place) })
    : seat.away_until ? t("On vacation")
    : seat.missed ? t("Missed {turns}", { turns: seat.missed }) : null;
  return html`<div role="group" aria-label=${moving ? t("{name}, to move", { name: seat.player.username }) : seat.player.username}
    class=${classes("seat", moving && "moving", out && "out", outcome && !out && "lifted", winner === seat.seat && "winner")}>
    <div class="place" key=${round.number}>
      <${Cup} hue=${seat.seat} />
      <${Speech} rules=${rules} seat=${seat.seat} scene=${scene} />
      ${delta && html`<span class=${classes("delta", delta > 0 && "gain")} aria-hidden="true">${delta > 0 ? "+" : "−"}${Math.abs(delta)}</span>`}
    </div>
    ${dice
      ? html`<${Hand} key=${`hand ${round.number} ${dice}`} dice=${dice} shown=${shown} rules=${rules}
          labelFor=${seat.seat === view.you?.seat && view.you.legal?.show && showBox} counted=${outcome && countedIn(view, outcome, seat.seat)} />`
      : !out && html`<${Covered} count=${seat.dice_count} shown=${shown} rules=${rules} />`}
    <${Plate} seat=${seat} you=${seat.seat === view.you?.seat} />
    ${seat.lives > 0 && html`<${Lives} rules=${rules} lives=${seat.lives + (delta ?? 0)} />`}
    ${pattern && html`<span class="remark">${pattern}</span>`}
    ${remark && html`<span class="remark">${remark}</span>`}
    ${view.turn && view.clock.bank_seconds > 0 && !out && !seat.place && html`<${Bank} view=${view} seat=${seat} />`}
  </div>`;
}

function leaving(view, { by, ended_by }) {
  if (isYou(view, by)) return ended_by === "resign" ? t("You resigned.") : t("You forfeited.");
  const name = nameOf(view, by);
  return ended_by === "resign" ? t("{name} resigned.", { name }) : t("{name} forfeited.", { name });
}

function Reveal({ view, outcome }) {
  const { bid, count, ended_by } = outcome;
  if (ended_by === "time") return html`<p class="headline">${t("Time called")}</p><p>${t("The round is void.")}</p>`;
  if (count === null) {
    return html`<p class="headline">${t("Round void")}</p>
      <p>${outcome.removed ? ending(view, outcome)
        : outcome.by !== null ? leaving(view, outcome) : t("The game was cancelled.")}</p>`;
  }
  if (outcome.doubted_pass) {
    const { seat, held } = outcome.doubted_pass;
    return html`<p class="headline">${held ? t("The pass was good") : t("The pass was a bluff")}</p>
      <p><${Hand} dice=${outcome.hands.find((hand) => hand.seat === seat).dice} rules=${view.rules} /></p>
      <p>${losses(view, outcome)}</p>`;
  }
  const verdict = ended_by === "exact"
    ? (count === bid.quantity ? t("Exactly right") : t("Not exact"))
    : (count >= bid.quantity ? t("The bid was good") : t("It was a bluff"));
  return html`<p class="headline">${verdict}</p>
    <div class="tally">
      <p><small>${tc("tally", "Bid")}</small><${Bid} bid=${bid} rules=${view.rules} /></p>
      <p class="found"><small>${tc("tally", "Found")}</small><${Bid} bid=${{ quantity: count, face: bid.face }} rules=${view.rules} /></p>
    </div>
    ${[...whyTheCount(outcome), ...whyTheLoss(view.rules, outcome)].map((reason) => html`<p class="reason">${reason}</p>`)}
    ${outcome.standing_order && html`<p>${t("Called by standing order.")}</p>`}
    <p>${losses(view, outcome)}</p>`;
}

function Standing({ view, scene: { round, toMove } }) {
  const bid = round.bids.at(-1);
  const passer = passerIn(round);
  const named = (seat) => ({ name: html`<${SeatName} view=${view} seat=${seat} />` });
  function bidder() {
    if (isYou(view, bid.seat)) return bid.auto ? t("Stand-in bid by you") : t("Bid by you");
    return bid.auto ? t("Stand-in bid by {name}", named(bid.seat)) : t("Bid by {name}", named(bid.seat));
  }
  return html`
    <p class="facts"><span>${t("Round {number}", { number: round.number })}</span> <span>${tn("{count} die in play", "{count} dice in play", { count: round.dice_in_play })}</span></p>
    ${bid
      ? html`<p class="standing" key=${round.bids.length}><${Bid} bid=${bid} rules=${view.rules} /></p>
          <p class="by">${bidder()}</p>`
      : html`<p class="headline">${t("No bid yet")}</p><p class="by">${isYou(view, toMove) ? t("Waiting for you") : t("Waiting for {name}", named(toMove))}</p>`}
    ${passer !== null && html`<p class="by">${isYou(view, passer) ? t("Then a pass by you") : t("Then a pass by {name}", named(passer))}</p>`}
    <p class="chips">
      ${round.palifico && html`<span class="chip lock">${round.blind ? t("Blind round") : t("Palifico")}</span>`}
      ${bid && view.rules.direction === "opener" && html`<span class="chip">
        ${directionOf(round) === "down" ? html`<b aria-hidden="true">↺</b>${t("Anticlockwise")}` : html`<b aria-hidden="true">↻</b>${t("Clockwise")}`}
      </span>`}
      ${round.locked_face && html`<span class="chip lock"><${Padlock} />${t("{faces} locked", { faces: faces(round.locked_face, view.rules) })}</span>`}
      <span class="chip"><${Die} face=${1} rules=${view.rules} />${bid?.pure ? t("Pure: ones are not wild") : guideTo(view, round).caption}</span>
    </p>`;
}

/** `hands` holds, by seat, the dice that may be drawn face up. */
export function Felt({ view, scene, hands }) {
  const seats = scene.seats.map((seat) =>
    html`<${Seat} key=${seat.seat} view=${view} scene=${scene} seat=${seat} dice=${hands[seat.seat]} />`);
  return html`<${Ring} seats=${seats} nearest=${view.you?.seat ?? 0}>
    ${scene.outcome
      ? html`<${Reveal} view=${view} outcome=${scene.outcome} />`
      : html`<${Standing} view=${view} scene=${scene} />`}
  <//>`;
}

export function BidsSoFar({ view, round }) {
  return html`<section class="card">
    <h2>${t("Bids this round")}</h2>
    ${round.bids.length
      ? html`<ol class="bids">${movesIn(round).map(({ seat, bid }) =>
          html`<li><${Said} bid=${bid} rules=${view.rules} /><${SeatName} view=${view} seat=${seat} /></li>`)}</ol>`
      : html`<p class="muted">${tc("bids", "None yet.")}</p>`}
  </section>`;
}
