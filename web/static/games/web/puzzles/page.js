// Practice: the daily puzzle, puzzles at the player's level, and their own mistakes.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { classes, html, useState } from "../core/ui.js";
import { Pending } from "../parts/lists.js";
import { Puzzle } from "./puzzle.js";

const KINDS = [
  [undefined, "#/puzzles", t("Daily puzzle")],
  ["next", "#/puzzles/next", t("At your level")],
  ["mistakes", "#/puzzles/mistakes", t("My mistakes")],
];

function fetchPuzzle(kind, game) {
  if (!kind) return api.get("/puzzles/daily");
  return api.get("/puzzles/next", kind === "mistakes" ? { from: kind, game } : {});
}

function Figures({ figures }) {
  return html`<p class="row so-far">${figures && html`
    <span class=${classes("tag", figures.streak > 0 && "gold")}>${t("Daily streak: {streak}", figures)}</span>
    <span class="tag">${t("Level {level} of 5", figures)}</span>
    <span class="tag">${t("{solved} of {tried} solved", figures)}</span>`}
  </p>`;
}

function NoMistakes({ error, game }) {
  return html`<section class="card">
    <p>${error.message}</p>
    <div class="row">
      ${game && html`<a class="button" href="#/puzzles/mistakes">${t("Mistakes from other games")}</a>`}
      <a class="button" href="#/">${t("Back to your games")}</a>
      <a class="button primary" href="#/puzzles/next">${t("Try a puzzle at your level")}</a>
    </div>
  </section>`;
}

export function Puzzles({ parts: [kind], query }) {
  const game = query.get("game"), [asked, setAsked] = useState(0), [latest, setLatest] = useState(null);
  const source = useLoad(() => fetchPuzzle(kind, game), [game, asked]);
  const figures = useLoad(() => api.get("/me/puzzles"));
  function next() {
    setAsked(asked + 1);
    scrollTo(0, 0);
  }
  return html`<div class="narrow wide puzzles">
    <h1 class="unseen">${t("Puzzles")}</h1>
    <nav class="kinds" aria-label=${t("Puzzles")}>
      ${KINDS.map(([each, href, name]) => html`<a class="button" href=${href} aria-current=${each === kind ? "page" : undefined}>${name}</a>`)}
    </nav>
    <${Figures} figures=${latest ?? figures.data} />
    ${source.data ? html`<${Puzzle} key=${source.data.id} puzzle=${source.data} onFigures=${setLatest} onNext=${next} />`
      : source.error?.code === "not_found" ? html`<${NoMistakes} error=${source.error} game=${game} />`
      : html`<${Pending} source=${source} />`}
  </div>`;
}
