// Lists of things fetched from the server, and the rows that they share.
import { now } from "../core/api.js";
import { useEvery } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { session } from "../core/session.js";
import { classes, html, useState } from "../core/ui.js";
import { date, ordinal, signed, timeLeft } from "../core/words.js";
import { Action, Trouble } from "./forms.js";
import { Label, Labelled } from "./label.js";
import { Terms } from "./rules.js";

export function Pending({ source }) {
  if (!source.error) return html`<p class="muted" role="status">Loading…</p>`;
  return html`<${Trouble} error=${source.error} /><${Action} run=${source.reload}>Try again<//>`;
}

export function List({ source, empty, row }) {
  if (!source.data) return html`<${Pending} source=${source} />`;
  if (!source.data.length && !source.more) return html`<p class="muted">${empty}</p>`;
  return html`<ul class="rows">${source.data.map(row)}</ul>
    ${source.more && html`<${Action} run=${source.more}>Show more<//>`}`;
}

export const PlayerLink = ({ player }) => html`<a href=${`#/players/${player.id}`}><bdi>${player.username}</bdi></a><${Label} player=${player} />`;

export function Countdown({ deadline }) {
  const [, redraw] = useState(0);
  useEvery(500, () => redraw(Date.now()));
  if (!deadline) return html`<span class="countdown">clock paused</span>`;
  const left = Date.parse(deadline) - now();
  return html`<span class=${classes("countdown", left < 10_000 && "urgent")} role="timer">${timeLeft(left)} left</span>`;
}

function standing(game, seat, you) {
  if (game.status === "waiting") return `${game.seats.length} of ${game.max_seats} seated${game.held_seats ? `, ${game.held_seats} held` : ""}`;
  if (game.status === "cancelled") return "Cancelled";
  if (!seat?.place) return game.status === "active" ? "Playing" : "Finished";
  if (seat.place === 1) return you ? "You won" : "Won";
  return `${you ? "You came" : "Came"} ${ordinal(seat.place)}`;
}

function Names({ seats }) {
  const named = seats.slice(0, seats.length > 3 ? 2 : 3), rest = seats.length - named.length;
  return html`${named.map(({ player }, index) => html`${index > 0 && ", "}<${Labelled} player=${player} />`)}${rest > 0 && ` and ${rest} more`}`;
}

/** The result shown is that of the player whose id is `of`: the reader, unless given. */
export function GameRow({ game, of = session.get()?.player.id }) {
  const you = of === session.get()?.player.id, yourTurn = you && game.your_turn;
  const own = game.seats.find(({ player }) => player.id === of), winner = game.seats[game.winner];
  const others = game.seats.filter((seat) => seat !== own);
  return html`<li><a class="game-row" href=${`#${gamePath(game.id)}`}>
    <strong>${others.length ? html`<${Names} seats=${others} />` : !own ? "Nobody seated yet" : you ? "Your table" : "Their table"}</strong>
    <span class="grow">
      ${game.tournament && html`<small class="of-tournament"><bdi>${game.tournament.name}</bdi> · round ${game.tournament.round}</small>`}
      ${game.ended_at && html`<small>${winner && winner !== own && html`Won by <bdi>${winner.player.username}</bdi> · `}${date(game.ended_at)}</small>`}
      ${game.ends_at && html`<small>Time is called ${date(game.ends_at)}</small>`}
      <${Terms} game=${game} />
    </span>
    <span class="state">
      <span class=${classes("tag", yourTurn && "gold")}>${yourTurn ? "Your turn" : standing(game, own, you)}</span>
      ${yourTurn && html`<${Countdown} deadline=${game.deadline} />`}
      ${own?.rating_change != null && html`<span class="muted">Rating ${signed(own.rating_change)}</span>`}
    </span>
  </a></li>`;
}

export const gameRow = (game) => html`<${GameRow} key=${game.id} game=${game} />`;
