// A player's own progress: habits, errors game by game, the record against the bots, and puzzles.
import { api } from "../core/api.js";
import { percent, t, tn } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { html, useEffect } from "../core/ui.js";
import { Action, Trouble } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { Habits } from "./habits.js";
import { Trend } from "./trend.js";

const ASK_AGAIN_MS = 2000;
const LEVELS = { easy: t("Easy bot"), normal: t("Normal bot"), hard: t("Hard bot"), master: t("Master bot") };

function MoreReviews({ source }) {
  const { games, games_needed, unreviewed, reviewing } = source.data;
  async function review() {
    try {
      for (const id of unreviewed) await api.get(`/games/${id}/review`);
    } finally {
      await source.reload();
    }
  }
  const offered = unreviewed.length > 0;
  if (!offered && !reviewing && games >= games_needed) return null;
  return html`<section class="card stack">
    <p role="status">${reviewing
      ? tn("Master is going over {count} game…", "Master is going over {count} games…", { count: reviewing })
      : offered
        ? t("Only reviewed games count here, and some of yours have no review yet.")
        : t("Play some games and have them reviewed. A game counts here if master could grade your moves in it.")}</p>
    ${offered && html`<${Action} look="primary" run=${review}>${tn("Review {count} game", "Review {count} games", { count: unreviewed.length })}<//>`}
    ${!offered && !reviewing && html`<p><a href="#/new/bots">${t("Play against bots")}</a></p>`}
  </section>`;
}

function Bots({ bots }) {
  const row = ({ level, games, wins, losses }) => html`<tr key=${level}>
    <th scope="row">${LEVELS[level] ?? level}</th><td>${wins}</td><td>${losses}</td><td>${percent(wins / games)}</td>
  </tr>`;
  return html`<section class="card"><h2>${t("Against bots")}</h2>
    ${bots.length
      ? html`<table class="luck">
          <thead><tr><th>${t("Rival")}</th><th>${t("Wins")}</th><th>${t("Losses")}</th><th>${t("Win rate")}</th></tr></thead>
          <tbody>${bots.map(row)}</tbody>
        </table>
        <small>${t("A win is finishing above every bot of that level. Your latest 1,000 games count.")}</small>`
      : html`<p class="muted">${t("None yet.")}</p>`}
  </section>`;
}

function Puzzles({ puzzles }) {
  const figures = [
    [t("Puzzle level"), puzzles.level],
    [t("Puzzles solved"), t("{solved} of {tried}", puzzles)],
    [t("Daily streak"), puzzles.streak],
    [t("Best streak"), puzzles.best_streak],
  ];
  return html`<section class="stack"><h2><a href="#/puzzles">${t("Puzzles")}</a></h2>
    <dl class="figures">${figures.map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
  </section>`;
}

export function Progress() {
  const source = useLoad(() => api.get("/me/progress")), { data, error } = source;
  useEffect(() => {
    if (!data?.reviewing) return undefined;
    const timer = setTimeout(source.reload, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [data, error]);
  return html`<div class="narrow wide progress">
    <h1>${t("Your progress")}</h1>
    ${data
      ? html`<p class="muted">${t("Only you can see this page.")}</p>
        <${Trouble} error=${error} />
        <${MoreReviews} source=${source} />
        <${Habits} progress=${data} />
        ${data.games > 0 && html`<${Trend} trend=${data.trend} />`}
        <${Bots} bots=${data.bots} />
        <${Puzzles} puzzles=${data.puzzles} />`
      : html`<${Pending} source=${source} />`}
  </div>`;
}
