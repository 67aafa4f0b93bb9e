// Takes a player to their table in a live tournament when it starts, from whichever screen is open.
import { now } from "../core/api.js";
import { t } from "../core/language.js";
import { gamePath, go } from "../core/route.js";
import { session } from "../core/session.js";
import { signal, useSignal } from "../core/signal.js";
import { note, notesOn } from "../core/storage.js";
import { news } from "../core/stream.js";
import { html, useEffect, useState } from "../core/ui.js";
import { Announcement } from "../parts/announcement.js";
import { QUIET_TURN_SECONDS } from "../parts/clock-words.js";

// A stream that has just connected tells of the games one by one, and the one on screen may be last.
const SETTLE_MS = 250;

/** The player's games that are being played, by id. */
const active = signal(new Map());
news.watch(({ name, data }) => {
  if (name !== "game") return;
  if (data.status === "active") active.get().set(data.id, data);
  else active.get().delete(data.id);
  active.set(active.get());
});
// A tab out of sight hears nothing, and is told of them all again when it is back.
document.addEventListener("visibilitychange", () => document.hidden && active.set(new Map()));

export const isLive = ({ clock }) => clock.turn_seconds < QUIET_TURN_SECONDS;

const stillIn = ({ seats, ends_at }) =>
  seats.some(({ player, place }) => player.id === session.get()?.player.id && !place) && !(Date.parse(ends_at) < now());

function offerWords({ round, name }, yourTurn) {
  const where = { round, tournament: html`<bdi>${name}</bdi>` };
  return yourTurn ? t("It is your turn in round {round} of {tournament}.", where) : t("Your table is playing in round {round} of {tournament}.", where);
}

export function YourTable({ path }) {
  const [dismissed, setDismissed] = useState([]);
  const games = [...useSignal(active).values()].filter(stillIn);
  const here = games.find(({ id }) => path === gamePath(id));
  // The room is looking at a projector, whoever is signed in on it.
  const tables = path.endsWith("/projector") ? [] : games.filter((game) => game.tournament && isLive(game) && game !== here);
  const busy = Boolean(here) && (here.your_turn || isLive(here));
  // Only once, so that Back works and the player can look at the standings.
  const due = busy ? undefined : tables.find(({ id }) => !notesOn(id).visited)?.id;

  useEffect(() => {
    if (here?.tournament) note(here.id, { visited: true });
  }, [here?.id]);
  useEffect(() => {
    const timer = due && setTimeout(() => go(gamePath(due)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [due]);

  // A tournament's own page has the same offer.
  const offered = tables.filter(({ id, tournament }) => !path.includes(tournament.id) && !dismissed.includes(id));
  return html`<div aria-live="polite">${offered.map(({ id, tournament, your_turn }) => html`<${Announcement} key=${id}
    to=${gamePath(id)} action=${t("Go to your table")} onDismiss=${() => setDismissed([...dismissed, id])}>
    ${offerWords(tournament, your_turn)}
  <//>`)}</div>`;
}
