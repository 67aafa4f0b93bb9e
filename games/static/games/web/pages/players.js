// The leaderboard, and a player's profile.
import { api } from "../core/api.js";
import { useLoad, usePages } from "../core/loading.js";
import { go } from "../core/route.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { capital, date, plural } from "../core/words.js";
import { Field, Form } from "../parts/forms.js";
import { List, Pending, PlayerLink, gameRow } from "../parts/lists.js";

const percent = (share) => (share === null ? "–" : `${Math.round(share * 100)}%`);

async function find({ username }) {
  const [player] = (await api.get("/players", { username })).results;
  if (!player) throw new Error("Nobody has that name.");
  go(`/players/${player.id}`);
}

export function Leaderboard() {
  const board = usePages("/leaderboard");
  const row = ({ player, rating, provisional, rated_games }, index) => html`<li class="row" key=${player.id}>
    <span class=${index < 3 ? "tag gold" : "tag"}>${index + 1}</span>
    <span class="grow"><${PlayerLink} player=${player} /><small>${plural(rated_games, "rated game")}${provisional && " · provisional"}</small></span>
    <strong>${rating}</strong>
  </li>`;
  return html`<div class="narrow">
    <h1>Leaderboard</h1>
    <div class="card"><${List} source=${board} row=${row} empty="Nobody is rated yet. Quick matches between registered players count." /></div>
    <div class="card"><${Form} onSubmit=${find} submit="Find" look="" layout="inline">
      <${Field} label="Find a player" name="username" autocapitalize="none" required />
    <//></div>
  </div>`;
}

function RatingLine({ history }) {
  const ratings = [history.at(-1).rating - history.at(-1).change, ...history.map(({ rating }) => rating).reverse()];
  const low = Math.min(...ratings), span = Math.max(...ratings) - low || 1;
  const points = ratings.map((rating, index) => `${(300 * index) / history.length},${56 - (52 * (rating - low)) / span}`);
  const label = `From ${ratings[0]} to ${ratings.at(-1)} over ${plural(history.length, "game")}`;
  return html`<section class="card"><h2>Rating</h2>
    <svg class="rating-line" viewBox="0 0 300 60" aria-hidden="true"><polyline points=${points.join(" ")} /></svg>
    <p class="muted">${label}</p>
  </section>`;
}

export function Profile({ parts: [id] }) {
  const profile = useLoad(() => api.get(`/players/${id}`), [id]), player = profile.data;
  const games = usePages(`/players/${id}/games`, { limit: 20 });
  if (!player) return html`<${Pending} source=${profile} />`;
  const figures = [
    [player.provisional ? "Provisional rating" : "Rating", player.rated_games ? player.rating : "–"],
    ["Games", player.stats.games],
    ["Wins", player.stats.wins],
    ["Called bids that were bluffs", percent(player.stats.bluff_rate)],
    ["Calls that were right", percent(player.stats.call_accuracy)],
  ];
  const block = () => api.post("/me/blocks", { username: player.username }).then(() => "Blocked. You can lift this in Settings.");
  const blockable = session.get() && session.get().player.id !== id && ["person", "guest"].includes(player.kind);
  return html`<div class="narrow wide">
    <h1><bdi>${player.username}</bdi></h1>
    <p class="muted">${player.kind === "person" ? "Player" : capital(player.kind)} since ${date(player.created_at)}
      ${player.away_until && ` · on vacation until ${date(player.away_until)}`}</p>
    <dl class="figures">${figures.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
    ${player.rating_history.length > 0 && html`<${RatingLine} history=${player.rating_history} />`}
    <section class="card"><h2>Public games</h2><${List} source=${games} row=${gameRow} empty="None yet." /></section>
    ${blockable && html`<${Form} onSubmit=${block} submit="Block this player" look="quiet" />`}
  </div>`;
}
