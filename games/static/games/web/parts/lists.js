// Lists of things fetched from the server, and the rows that they share.
import { now } from "../core/api.js";
import { useEvery } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { session } from "../core/session.js";
import { classes, html, useState } from "../core/ui.js";
import { date, ordinal, terms, timeLeft } from "../core/words.js";
import { Action, Trouble } from "./forms.js";

export function Pending({ source }) {
  if (!source.error) return html`<p class="muted" role="status">Loading…</p>`;
  return html`<${Trouble} error=${source.error} /><${Action} run=${source.reload}>Try again<//>`;
}

export function List({ source, empty, row }) {
  if (!source.data) return html`<${Pending} source=${source} />`;
  if (!source.data.length) return html`<p class="muted">${empty}</p>`;
  return html`<ul class="rows">${source.data.map(row)}</ul>
    ${source.more && html`<${Action} run=${source.more}>Show more<//>`}`;
}

export const PlayerLink = ({ player }) => html`<a href=${`#/players/${player.id}`}><bdi>${player.username}</bdi></a>`;

export function Countdown({ deadline }) {
  const [, redraw] = useState(0);
  useEvery(500, () => redraw(Date.now()));
  if (!deadline) return html`<span class="countdown">clock paused</span>`;
  const left = Date.parse(deadline) - now();
  return html`<span class=${classes("countdown", left < 10_000 && "urgent")} role="timer">${timeLeft(left)} left</span>`;
}

function standing(game, mine) {
  if (game.your_turn) return "Your turn";
  if (game.status === "waiting") return `${game.seats.length} of ${game.max_seats} seated`;
  if (game.status === "active") return "Playing";
  if (game.status === "cancelled") return "Cancelled";
  if (!mine?.place) return "Finished";
  return mine.place === 1 ? "You won" : `You came ${ordinal(mine.place)}`;
}

export function GameRow({ game }) {
  const mine = game.seats.find(({ player }) => player.id === session.get()?.player.id);
  const others = game.seats.filter((seat) => seat !== mine).map(({ player }) => player.username);
  return html`<li><a class="game-row" href=${`#${gamePath(game.id)}`}>
    <span class="grow">
      <strong>${others.join(", ") || "Your table"}</strong>
      <small>${terms(game)}${game.ended_at && ` · ${date(game.ended_at)}`}</small>
      ${game.status === "waiting" && game.house_rules.map((rule) => html`<small>${rule}</small>`)}
    </span>
    <span class="state">
      <span class=${classes("tag", game.your_turn && "gold")}>${standing(game, mine)}</span>
      ${game.your_turn && html`<${Countdown} deadline=${game.deadline} />`}
    </span>
  </a></li>`;
}

export const gameRow = (game) => html`<${GameRow} key=${game.id} game=${game} />`;
