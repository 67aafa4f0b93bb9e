// Lists of things fetched from the server, and the rows that they share.
import { now } from "../core/api.js";
import { listOf, t, tc, tn } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { session } from "../core/session.js";
import { classes, html, useState } from "../core/ui.js";
import { date, ordinal, signed, timeLeft } from "../core/words.js";
import { Action, Trouble } from "./forms.js";
import { Label, Labelled } from "./label.js";
import { Terms } from "./rules.js";

export function Pending({ source }) {
  if (!source.error) return html`<p class="muted" role="status">${t("Loading…")}</p>`;
  return html`<${Trouble} error=${source.error} /><${Action} run=${source.reload}>${t("Try again")}<//>`;
}

export function List({ source, empty, row }) {
  if (!source.data) return html`<${Pending} source=${source} />`;
  if (!source.data.length && !source.more) return html`<p class="muted">${empty}</p>`;
  return html`<ul class="rows">${source.data.map(row)}</ul>
    ${source.more && html`<${Action} run=${source.more}>${t("Show more")}<//>`}`;
}

export const PlayerLink = ({ player }) => html`<a href=${`#/players/${player.id}`}><bdi>${player.username}</bdi></a><${Label} player=${player} />`;

export function Countdown({ deadline }) {
  const [, redraw] = useState(0);
  useEvery(500, () => redraw(Date.now()));
  if (!deadline) return html`<span class="countdown">${t("clock paused")}</span>`;
  const left = Date.parse(deadline) - now();
  return html`<span class=${classes("countdown", left < 10_000 && "urgent")} role="timer">${t("{time} left", { time: timeLeft(left) })}</span>`;
}

function standing(game, seat, you) {
  if (game.status === "waiting") {
    const seats = { taken: game.seats.length, seats: game.max_seats, count: game.held_seats };
    return game.held_seats
      ? tn("{taken} of {seats} seated, {count} held", "{taken} of {seats} seated, {count} held", seats)
      : t("{taken} of {seats} seated", seats);
  }
  if (game.status === "cancelled") return tc("game", "Cancelled");
  if (!seat?.place) return game.status === "active" ? tc("game", "Playing") : tc("game", "Finished");
  if (seat.place === 1) return you ? t("You won") : tc("game", "Won");
  const place = ordinal(seat.place);
  return you ? t("You came {place}", { place }) : t("Came {place}", { place });
}

function Names({ seats }) {
  const named = seats.slice(0, seats.length > 3 ? 2 : 3), rest = seats.length - named.length;
  const names = named.map(({ player }) => html`<${Labelled} player=${player} />`);
  if (!rest) return listOf(names);
  return tn("{first}, {second} and {count} more", "{first}, {second} and {count} more", { first: names[0], second: names[1], count: rest });
}

/** The result shown is that of the player whose id is `of`: the reader, unless given. */
export function GameRow({ game, of = session.get()?.player.id }) {
  const you = of === session.get()?.player.id, yourTurn = you && game.your_turn;
  const own = game.seats.find(({ player }) => player.id === of), winner = game.seats[game.winner];
  const others = game.seats.filter((seat) => seat !== own);
  return html`<li><a class="game-row" href=${`#${gamePath(game.id)}`}>
    <strong>${others.length ? html`<${Names} seats=${others} />` : !own ? t("Nobody seated yet") : you ? t("Your table") : t("Their table")}</strong>
    <span class="grow">
      ${game.tournament && html`<small class="of-tournament"><bdi>${game.tournament.name}</bdi> · ${t("round {number}", { number: game.tournament.round })}</small>`}
      ${game.ended_at && html`<small>${winner && winner !== own && html`${t("Won by {name}", { name: html`<bdi>${winner.player.username}</bdi>` })} · `}${date(game.ended_at)}</small>`}
      ${game.ends_at && html`<small>${t("Time is called {date}", { date: date(game.ends_at) })}</small>`}
      <${Terms} game=${game} />
    </span>
    <span class="state">
      <span class=${classes("tag", yourTurn && "gold")}>${yourTurn ? t("Your turn") : standing(game, own, you)}</span>
      ${yourTurn && html`<${Countdown} deadline=${game.deadline} />`}
      ${own?.rating_change != null && html`<span class="muted">${t("Rating {change}", { change: signed(own.rating_change) })}</span>`}
    </span>
  </a></li>`;
}

export const gameRow = (game) => html`<${GameRow} key=${game.id} game=${game} />`;
