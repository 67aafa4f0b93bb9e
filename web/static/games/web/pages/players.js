// The leaderboard, and a player's profile.
import { api } from "../core/api.js";
import { percent, t, tn } from "../core/language.js";
import { useLoad, usePages } from "../core/loading.js";
import { go } from "../core/route.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { date } from "../core/words.js";
import { Action, Field, Form } from "../parts/forms.js";
import { Labelled } from "../parts/label.js";
import { GameRow, List, Pending, PlayerLink } from "../parts/lists.js";
import { TournamentResults } from "../tournaments/lists.js";

const RANKED_AFTER = { games: 10, opponents: 5 };

const rate = (share) => (share === null ? "–" : percent(share));

async function find({ username }) {
  const [player] = (await api.get("/players", { username })).results;
  if (!player) throw new Error(t("Nobody has that name."));
  go(`/players/${player.id}`);
}

function whatYouLack({ kind, rated_games }) {
  if (kind === "guest") return t("You are not ranked yet. You need a password, since a guest's games are not rated.");
  const count = RANKED_AFTER.games - rated_games, { opponents } = RANKED_AFTER;
  return count > 0
    ? tn("You are not ranked yet. You need {count} more rated game, with at least {opponents} different opponents in all.", "You are not ranked yet. You need {count} more rated games, with at least {opponents} different opponents in all.", { count, opponents })
    : t("You are not ranked yet. You need rated games against new opponents, to make {opponents} in all.", { opponents });
}

function whatTheyLack({ rated_games }) {
  const count = RANKED_AFTER.games - rated_games, { opponents } = RANKED_AFTER;
  return count > 0
    ? tn("Not ranked yet: needs {count} more rated game, with at least {opponents} different opponents in all.", "Not ranked yet: needs {count} more rated games, with at least {opponents} different opponents in all.", { count, opponents })
    : t("Not ranked yet: needs rated games against new opponents, to make {opponents} in all.", { opponents });
}

function OwnStanding({ id, programs }) {
  const me = useLoad(() => api.get(`/players/${id}`), [id]).data;
  return me?.automated === programs && !me.established && html`<p class="card">${whatYouLack(me)}</p>`;
}

export function Leaderboard({ query }) {
  const programs = query.has("programs");
  const board = usePages("/leaderboard", { established: true, automated: programs });
  const row = ({ player, rating, rated_games }, index) => html`<li class="row" key=${player.id}>
    <span class=${index < 3 ? "tag gold" : "tag"}>${index + 1}</span>
    <span class="grow"><${PlayerLink} player=${player} /><small>${tn("{count} rated game", "{count} rated games", { count: rated_games })}</small></span>
    <strong>${rating}</strong>
  </li>`;
  return html`<div class="narrow">
    <div class="row spread">
      <h1>${programs ? t("Leaderboard of programs") : t("Leaderboard")}</h1>
      <a href=${programs ? "#/leaderboard" : "#/leaderboard?programs"}>${programs ? t("See people") : t("See programs")}</a>
    </div>
    <p class="muted">${programs
      ? t("Programs are ranked after {games} rated games against {opponents} or more opponents.", RANKED_AFTER)
      : t("Players are ranked after {games} rated games against {opponents} or more opponents.", RANKED_AFTER)}</p>
    ${session.get() && html`<${OwnStanding} id=${session.get().player.id} programs=${programs} />`}
    <div class="card"><${List} source=${board} row=${row} empty=${t("Nobody is ranked yet. Quick matches and rated tables count.")} /></div>
    <div class="card"><${Form} onSubmit=${find} submit=${t("Find")} look="" layout="inline">
      <${Field} label=${t("Find a player")} name="username" autocapitalize="none" required />
    <//></div>
  </div>`;
}

function RatingLine({ history }) {
  const ratings = [history.at(-1).rating - history.at(-1).change, ...history.map(({ rating }) => rating).reverse()];
  const low = Math.min(...ratings), span = Math.max(...ratings) - low || 1;
  const points = ratings.map((rating, index) => `${(300 * index) / history.length},${56 - (52 * (rating - low)) / span}`);
  const label = tn("From {first} to {last} over {count} game", "From {first} to {last} over {count} games", { first: ratings[0], last: ratings.at(-1), count: history.length });
  return html`<section class="card"><h2>${t("Rating")}</h2>
    <svg class="rating-line" viewBox="0 0 300 60" aria-hidden="true"><polyline points=${points.join(" ")} /></svg>
    <p class="muted">${label}</p>
  </section>`;
}

function HeadToHead({ player, me }) {
  const record = useLoad(() => api.get(`/players/${me}/versus/${player.id}`), [me, player.id]).data;
  if (!record?.games) return null;
  const level = record.games - record.ahead - record.behind;
  const values = { count: record.games, ahead: html`<strong>${record.ahead}</strong>`, behind: html`<strong>${record.behind}</strong>`, level };
  return html`<section class="card"><h2>${t("Head to head")}</h2>
    <p>${level > 0
      ? tn("In {count} game together, you finished ahead in {ahead} and behind in {behind}, and shared a place in {level}.", "In {count} games together, you finished ahead in {ahead} and behind in {behind}, and shared a place in {level}.", values)
      : tn("In {count} game together, you finished ahead in {ahead} and behind in {behind}.", "In {count} games together, you finished ahead in {ahead} and behind in {behind}.", values)}</p>
  </section>`;
}

function Blocking({ player }) {
  const blocked = useLoad(async () => (await api.all("/me/blocks")).some(({ id }) => id === player.id), [player.id]);
  if (blocked.data === null) return html`<${Pending} source=${blocked} />`;
  const change = () => (blocked.data ? api.delete(`/me/blocks/${player.id}`) : api.post("/me/blocks", { player_id: player.id }));
  return html`<div class="row">
    <${Action} look=${blocked.data ? "" : "quiet"} run=${() => change().finally(blocked.reload)}>${blocked.data ? t("Unblock this player") : t("Block this player")}<//>
    <p class="muted" role="status">${blocked.data && t("Blocked. You are never seated together, and their messages are hidden.")}</p>
  </div>`;
}

function standing({ kind, created_at }) {
  if (kind === "deleted") return t("This account was closed.");
  const since = { date: date(created_at) };
  if (kind === "guest") return t("Guest since {date}", since);
  if (kind === "bot") return t("Bot since {date}", since);
  if (kind === "member") return t("Member since {date}", since);
  return t("Player since {date}", since);
}

export function Profile({ parts: [id] }) {
  const profile = useLoad(() => api.get(`/players/${id}`), [id]), player = profile.data;
  const games = usePages(`/players/${id}/games`, { limit: 20 });
  if (!player) return html`<${Pending} source=${profile} />`;
  const figures = [
    [player.provisional ? t("Provisional rating") : t("Rating"), player.rated_games ? player.rating : "–"],
    [t("Games"), player.stats.games],
    [t("Wins"), player.stats.wins],
    [t("Called bids that were bluffs"), rate(player.stats.bluff_rate)],
    [t("Calls that were right"), rate(player.stats.call_accuracy)],
  ];
  const gameRow = (game) => html`<${GameRow} key=${game.id} game=${game} of=${player.id} />`;
  const me = session.get()?.player.id, another = me && me !== id;
  const blockable = another && ["person", "guest", "member"].includes(player.kind);
  return html`<div class="narrow wide">
    <h1><${Labelled} player=${player} /></h1>
    <p class="muted">${standing(player)}
      ${player.away_until && ` · ${t("on vacation until {date}", { date: date(player.away_until) })}`}</p>
    ${player.app && html`<p class="muted">${t("Plays through the app {app}, so their games are not rated.", { app: html`<bdi>${player.app.name}</bdi>` })}</p>`}
    ${player.automated && html`<p class="muted">${t("A program plays this account. It is rated only against other programs.")}</p>`}
    ${player.kind === "person" && !player.established && html`<p class="muted">${whatTheyLack(player)}</p>`}
    <dl class="figures">${figures.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
    ${me === id && html`<p><a href="#/progress">${t("Your progress")}</a></p>`}
    ${another && html`<${HeadToHead} player=${player} me=${me} />`}
    ${player.rating_history.length > 0 && html`<${RatingLine} history=${player.rating_history} />`}
    <${TournamentResults} playerId=${id} />
    <section class="card"><h2>${t("Public games")}</h2><${List} source=${games} row=${gameRow} empty=${t("None yet.")} /></section>
    ${blockable && html`<${Blocking} player=${player} />`}
  </div>`;
}
