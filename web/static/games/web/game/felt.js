// The table itself: seats around the felt, and the standing bid or the reveal in the middle.
import { classes, html } from "../core/ui.js";
import { capital, diceCount, faces, ordinal } from "../core/words.js";
import { Bid, Cup, Die, Hand, Padlock } from "../parts/dice.js";
import { Label } from "../parts/label.js";
import { countedIn, guideTo } from "./guide.js";
import { Name, SeatName } from "./name.js";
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

function Speech({ seat, scene: { outcome, round } }) {
  if (outcome?.by === seat && outcome.count !== null) {
    return html`<span class="speech shout">${outcome.ended_by === "exact" ? "Exact!" : "Liar!"}</span>`;
  }
  const bid = round.bids.findLast((each) => each.seat === seat), standing = bid === round.bids.at(-1);
  if (!bid || (outcome && !standing)) return null;
  return html`<span key=${round.bids.indexOf(bid)} class=${classes("speech", !standing && "old")}><${Bid} bid=${bid} /></span>`;
}

function Seat({ view, scene, seat, dice }) {
  const { outcome, round, toMove, winner } = scene;
  const delta = outcome?.changes.find((change) => change.seat === seat.seat)?.delta;
  const moving = toMove === seat.seat, out = !seat.dice_count;
  const remark = winner === seat.seat ? "Winner"
    : seat.place ? `${ordinal(seat.place)} place`
    : seat.away_until ? "On vacation"
    : seat.missed ? `Missed ${seat.missed}` : null;
  return html`<div role="group" aria-label=${`${seat.player.username}${moving ? ", to move" : ""}`}
    class=${classes("seat", moving && "moving", out && "out", outcome && !out && "lifted", winner === seat.seat && "winner")}>
    <div class="place" key=${round.number}>
      <${Cup} hue=${seat.seat} />
      <${Speech} seat=${seat.seat} scene=${scene} />
      ${delta && html`<span class=${classes("delta", delta > 0 && "gain")} aria-hidden="true">${delta > 0 ? "+" : "−"}${Math.abs(delta)}</span>`}
    </div>
    ${dice
      ? html`<${Hand} key=${`hand ${round.number}`} dice=${dice} counted=${outcome && countedIn(view, outcome)} />`
      : !out && html`<span class="hand hidden" role="img" aria-label=${`${diceCount(seat.dice_count)} under the cup`}>
          ${Array.from({ length: seat.dice_count }, () => html`<${Die} />`)}
        </span>`}
    <${Plate} seat=${seat} you=${seat.seat === view.you?.seat} />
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
  const verdict = ended_by === "exact"
    ? (count === bid.quantity ? "Exactly right" : "Not exact")
    : (count >= bid.quantity ? "The bid was good" : "It was a bluff");
  return html`<p class="headline">${verdict}</p>
    <div class="tally">
      <p><small>Bid</small><${Bid} bid=${bid} /></p>
      <p class="found"><small>Found</small><${Bid} bid=${{ quantity: count, face: bid.face }} /></p>
    </div>
    ${outcome.standing_order && html`<p>Called by standing order.</p>`}
    <p>${losses(view, outcome)}</p>`;
}

function Standing({ view, scene: { round, toMove } }) {
  const bid = round.bids.at(-1);
  const who = (seat) => html`<${SeatName} view=${view} seat=${seat} you="you" />`;
  return html`
    <p class="facts"><span>Round ${round.number}</span> <span>${diceCount(round.dice_in_play)} in play</span></p>
    ${bid
      ? html`<p class="standing" key=${round.bids.length}><${Bid} bid=${bid} /></p>
          <p class="by">${bid.auto ? "Stand-in bid" : "Bid"} by ${who(bid.seat)}</p>`
      : html`<p class="headline">No bid yet</p><p class="by">Waiting for ${who(toMove)}</p>`}
    <p class="chips">
      ${round.palifico && html`<span class="chip lock">Palifico</span>`}
      ${round.locked_face && html`<span class="chip lock"><${Padlock} />${capital(faces(round.locked_face))} locked</span>`}
      <span class="chip"><${Die} face=${1} />${guideTo(view, round).caption}</span>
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
      ? html`<ol class="bids">${round.bids.map((bid) =>
          html`<li><${Bid} bid=${bid} /><${SeatName} view=${view} seat=${bid.seat} /></li>`)}</ol>`
      : html`<p class="muted">None yet.</p>`}
  </section>`;
}
