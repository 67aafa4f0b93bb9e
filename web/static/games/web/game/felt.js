// The table itself: seats around the felt, and the standing bid or the reveal in the middle.
import { classes, html } from "../core/ui.js";
import { capital, diceCount, faces, handWords, ordinal, stakeCount } from "../core/words.js";
import { Bid, Cup, Die, Hand, Padlock } from "../parts/dice.js";
import { Label } from "../parts/label.js";
import { showBox } from "./bid-extras.js";
import { countedIn, guideTo } from "./guide.js";
import { Name, SeatName } from "./name.js";
import { patternWords, whyTheCount, whyTheLoss } from "./reasons.js";
import { directionOf, movesIn, passerIn, showingsOf } from "./scene.js";
import { ending, losses, nameOf } from "./story.js";
import { Bank } from "./timers.js";

// How many of the other players sit along each side; the rest sit across the table.
const ALONG_A_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3];

/** Play runs clockwise from `nearest`, who sits at the bottom. */
export function Ring({ seats, nearest, children }) {
  const others = [...seats.slice(nearest + 1), ...seats.slice(0, nearest)];
  const side = ALONG_A_SIDE[others.length], right = others.length - side;
  return html`<section class=${classes("table", `sides-${side}`)} aria-label="The table">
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
    aria-label=${`${seat.player.username}${you ? " (you)" : ""}`}>
    <${Name} player=${seat.player} />${you && html`<small>you</small>`}
  </a><${Label} player=${seat.player} />`;
}

function Speech({ rules, seat, scene: { outcome, round } }) {
  if (outcome?.by === seat && outcome.count !== null) {
    return html`<span class="speech shout">${outcome.ended_by === "exact" ? "Exact!" : outcome.doubted_pass ? "Doubt!" : "Liar!"}</span>`;
  }
  const moves = movesIn(round), move = moves.findLast((each) => each.seat === seat);
  if (!move) return null;
  const standing = move === moves.at(-1) || move.bid === round.bids.at(-1);
  if (outcome && !standing) return null;
  return html`<span key=${moves.indexOf(move)} class=${classes("speech", !standing && "old")}><${Said} bid=${move.bid} rules=${rules} /></span>`;
}

const Said = ({ bid, rules }) => (bid ? html`<${Bid} bid=${bid} rules=${rules} />` : html`<b>Pass</b>`);

function Covered({ count, shown, rules }) {
  const hidden = count - shown.length;
  const label = shown.length ? `Shown dice: ${handWords(shown, rules)}; ${diceCount(hidden)} under the cup` : `${diceCount(hidden)} under the cup`;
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
  const remark = winner === seat.seat ? "Winner"
    : seat.place ? `${ordinal(seat.place)} place`
    : seat.away_until ? "On vacation"
    : seat.missed ? `Missed ${seat.missed}` : null;
  return html`<div role="group" aria-label=${`${seat.player.username}${moving ? ", to move" : ""}`}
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

function Reveal({ view, outcome }) {
  const { bid, count, ended_by } = outcome;
  if (ended_by === "time") return html`<p class="headline">Time called</p><p>The round is void.</p>`;
  if (count === null) {
    const who = outcome.by !== null && nameOf(view, outcome.by);
    return html`<p class="headline">Round void</p>
      <p>${outcome.removed ? ending(view, outcome)
        : who ? `${who} ${ended_by === "resign" ? "resigned" : "forfeited"}.` : "The game was cancelled."}</p>`;
  }
  if (outcome.doubted_pass) {
    const { seat, held } = outcome.doubted_pass;
    return html`<p class="headline">${held ? "The pass was good" : "The pass was a bluff"}</p>
      <p><${Hand} dice=${outcome.hands.find((hand) => hand.seat === seat).dice} rules=${view.rules} /></p>
      <p>${losses(view, outcome)}</p>`;
  }
  const verdict = ended_by === "exact"
    ? (count === bid.quantity ? "Exactly right" : "Not exact")
    : (count >= bid.quantity ? "The bid was good" : "It was a bluff");
  return html`<p class="headline">${verdict}</p>
    <div class="tally">
      <p><small>Bid</small><${Bid} bid=${bid} rules=${view.rules} /></p>
      <p class="found"><small>Found</small><${Bid} bid=${{ quantity: count, face: bid.face }} rules=${view.rules} /></p>
    </div>
    ${[...whyTheCount(outcome), ...whyTheLoss(view.rules, outcome)].map((reason) => html`<p class="reason">${reason}</p>`)}
    ${outcome.standing_order && html`<p>Called by standing order.</p>`}
    <p>${losses(view, outcome)}</p>`;
}

function Standing({ view, scene: { round, toMove } }) {
  const bid = round.bids.at(-1);
  const passer = passerIn(round);
  const who = (seat) => html`<${SeatName} view=${view} seat=${seat} you="you" />`;
  return html`
    <p class="facts"><span>Round ${round.number}</span> <span>${diceCount(round.dice_in_play)} in play</span></p>
    ${bid
      ? html`<p class="standing" key=${round.bids.length}><${Bid} bid=${bid} rules=${view.rules} /></p>
          <p class="by">${bid.auto ? "Stand-in bid" : "Bid"} by ${who(bid.seat)}</p>`
      : html`<p class="headline">No bid yet</p><p class="by">Waiting for ${who(toMove)}</p>`}
    ${passer !== null && html`<p class="by">Then a pass by ${who(passer)}</p>`}
    <p class="chips">
      ${round.palifico && html`<span class="chip lock">${round.blind ? "Blind round" : "Palifico"}</span>`}
      ${bid && view.rules.direction === "opener" && html`<span class="chip">
        ${directionOf(round) === "down" ? html`<b aria-hidden="true">↺</b>Anticlockwise` : html`<b aria-hidden="true">↻</b>Clockwise`}
      </span>`}
      ${round.locked_face && html`<span class="chip lock"><${Padlock} />${capital(faces(round.locked_face, view.rules))} locked</span>`}
      <span class="chip"><${Die} face=${1} rules=${view.rules} />${bid?.pure ? "Pure: ones are not wild" : guideTo(view, round).caption}</span>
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
    <h2>Bids this round</h2>
    ${round.bids.length
      ? html`<ol class="bids">${movesIn(round).map(({ seat, bid }) =>
          html`<li><${Said} bid=${bid} rules=${view.rules} /><${SeatName} view=${view} seat=${seat} /></li>`)}</ol>`
      : html`<p class="muted">None yet.</p>`}
  </section>`;
}
