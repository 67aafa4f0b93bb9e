// The way on to the most urgent of the other games that wait for your move.
import { api } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { html } from "../core/ui.js";
import { Countdown } from "../parts/lists.js";

const urgency = (game) => Date.parse(game.deadline) || Number.MAX_SAFE_INTEGER;

/** Loaded before the move is made, so that the way on is there as soon as it is. */
export function useOtherTurns({ id, you }) {
  const mine = useLoad(
    async () => (you ? api.all("/me/games", { turn: "mine" }) : []),
    [id],
    (name, data) => name === "game" && data.id !== id,
  );
  return (mine.data ?? []).filter((game) => game.id !== id).sort((one, other) => urgency(one) - urgency(other));
}

export function NextGame({ games }) {
  return games.length > 0 && html`<div class="row next-game">
    <a class="button primary" href=${`#${gamePath(games[0].id)}`}>${t("Next game")}</a>
    <small class="grow">${tn("One game waits for you, with {time}.", "{count} games wait for you. The first has {time}.",
      { count: games.length, time: html`<${Countdown} deadline=${games[0].deadline} />` })}</small>
  </div>`;
}
