// The leaderboard, and a player's profile.
import { api } from "../core/api.js";
import { useLoad, usePages } from "../core/loading.js";
import { go } from "../core/route.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { capital, date, plural } from "../core/words.js";
import { Action, Field, Form } from "../parts/forms.js";
import { Labelled } from "../parts/label.js";
import { GameRow, List, Pending, PlayerLink } from "../parts/lists.js";
import { TournamentResults } from "../tournaments/lists.js";

const RANKED_AFTER = { games: 10, opponents: 5 };

const percent = (share) => (share === null ? "–" : `${Math.round(share * 100)}%`);

async function find({ username }) {
  const [player] = (await api.get("/players", { username })).results;
  if (!player) throw new Error("Nobody has that name.");
  go(`/players/${player.id}`);
}

function lacking({ kind, rated_games }) {
  if (kind === "guest") return "a password, since a guest's games are not rated";
  const games = RANKED_AFTER.games - rated_games;
  return games > 0
    ? `${plural(games, "more rated game")}, with at least ${RANKED_AFTER.opponents} different opponents in all`
    : `rated games against new opponents, to make ${RANKED_AFTER.opponents} in all`;
}

function OwnStanding({ id, programs }) {
  const me = useLoad(() => api.get(`/players/${id}`), [id]).data;
  return me?.automated === programs && !me.established && html`<p class="card">You are not ranked yet. You need ${lacking(me)}.</p>`;
}

export function Leaderboard({ query }) {
  const programs = query.has("programs");
  const board = usePages("/leaderboard", { established: true, automated: programs });
  const row = ({ player, rating, rated_games }, index) => html`<li class="row" key=${player.id}>
    <span class=${index < 3 ? "tag gold" : "tag"}>${index + 1}</span>
    <span class="grow"><${PlayerLink} player=${player} /><small>${plural(rated_games, "rated game")}</small></span>
    <strong>${rating}</strong>
  </li>`;
  return html`<div class="narrow">
    <div class="row spread">
      <h1>${programs ? "Leaderboard of programs" : "Leaderboard"}</h1>
      <a href=${programs ? "#/leaderboard" : "#/leaderboard?programs"}>${programs ? "See people" : "See programs"}</a>
    </div>
    <p class="muted">${programs ? "Programs" : "Players"} are ranked after ${RANKED_AFTER.games} rated games against ${RANKED_AFTER.opponents} or more opponents.</p>
    ${session.get() && html`<${OwnStanding} id=${session.get().player.id} programs=${programs} />`}
    <div class="card"><${List} source=${board} row=${row} empty="Nobody is ranked yet. Quick matches and rated tables count." /></div>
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

function HeadToHead({ player, me }) {
  const record = useLoad(() => api.get(`/players/${me}/versus/${player.id}`), [me, player.id]).data;
  if (!record?.games) return null;
  const level = record.games - record.ahead - record.behind;
  return html`<section class="card"><h2>Head to head</h2>
    <p>In ${plural(record.games, "game")} together, you finished ahead in <strong>${record.ahead}</strong>
      ${" "}and behind in <strong>${record.behind}</strong>${level > 0 && `, and shared a place in ${level}`}.</p>
  </section>`;
}

function Blocking({ player }) {
  const blocked = useLoad(async () => (await api.all("/me/blocks")).some(({ id }) => id === player.id), [player.id]);
  if (blocked.data === null) return html`<${Pending} source=${blocked} />`;
  const change = () => (blocked.data ? api.delete(`/me/blocks/${player.id}`) : api.post("/me/blocks", { player_id: player.id }));
  return html`<div class="row">
    <${Action} look=${blocked.data ? "" : "quiet"} run=${() => change().finally(blocked.reload)}>${blocked.data ? "Unblock" : "Block"} this player<//>
    <p class="muted" role="status">${blocked.data && "Blocked. You are never seated together, and their messages are hidden."}</p>
  </div>`;
}

function standing({ kind, created_at }) {
  if (kind === "deleted") return "This account was closed.";
  return `${kind === "person" ? "Player" : capital(kind)} since ${date(created_at)}`;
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
  const gameRow = (game) => html`<${GameRow} key=${game.id} game=${game} of=${player.id} />`;
  const me = session.get()?.player.id, another = me && me !== id;
  const blockable = another && ["person", "guest", "member"].includes(player.kind);
  return html`<div class="narrow wide">
    <h1><${Labelled} player=${player} /></h1>
    <p class="muted">${standing(player)}
      ${player.away_until && ` · on vacation until ${date(player.away_until)}`}</p>
    ${player.app && html`<p class="muted">Plays through the app <bdi>${player.app.name}</bdi>, so their games are not rated.</p>`}
    ${player.automated && html`<p class="muted">A program plays this account. It is rated only against other programs.</p>`}
    ${player.kind === "person" && !player.established && html`<p class="muted">Not ranked yet: needs ${lacking(player)}.</p>`}
    <dl class="figures">${figures.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
    ${another && html`<${HeadToHead} player=${player} me=${me} />`}
    ${player.rating_history.length > 0 && html`<${RatingLine} history=${player.rating_history} />`}
    <${TournamentResults} playerId=${id} />
    <section class="card"><h2>Public games</h2><${List} source=${games} row=${gameRow} empty="None yet." /></section>
    ${blockable && html`<${Blocking} player=${player} />`}
  </div>`;
}
