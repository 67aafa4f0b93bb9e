// A player's costliest habits, each with the moves that show it.
import { t, tn } from "../core/language.js";
import { gamePath } from "../core/route.js";
import { html } from "../core/ui.js";
import { date } from "../core/words.js";
import { points } from "../review/words.js";

function Habit({ habit, trend }) {
  const example = ({ game_id, round, move, loss }) => html`<li key=${game_id} class="row spread">
    <a href=${`#${gamePath(game_id, null, "/replay")}?move=${move}`}>
      ${t("{date}, round {number}", { date: date(trend.find((each) => each.game_id === game_id).ended_at), number: round })}</a>
    ${loss >= 0.0005 && html`<small>−${points(loss)}</small>`}
  </li>`;
  const extent = { shown: habit.shown_in, count: trend.length, points: points(habit.cost) };
  return html`<article class="habit"><h3>${habit.name}</h3>
    <p class="muted">${tn("Seen in {shown} of {count} game. Cost per game: {points}.", "Seen in {shown} of {count} games. Cost per game: {points}.", extent)}</p>
    ${habit.cost < 0.01 && html`<p class="muted">${t("It costs little against master, but a rival who notices it can use it.")}</p>`}
    <p class="lesson">${habit.advice}</p>
    <ul class="rows" aria-label=${t("The moves that show it")}>${habit.games.map(example)}</ul>
  </article>`;
}

export function Habits({ progress: { habits, trend, games, games_needed } }) {
  const none = games < games_needed
    ? t("It takes {needed} reviewed games to tell a habit from chance, and you have {games}.", { needed: games_needed, games })
    : tn("No costly habit stands out in {count} reviewed game.", "No costly habit stands out in {count} reviewed games.", { count: games });
  return html`<section class="card"><h2>${t("Costliest habits")}</h2>
    ${habits.length ? habits.map((habit) => html`<${Habit} key=${habit.habit} habit=${habit} trend=${trend} />`) : html`<p>${none}</p>`}
  </section>`;
}
