// What a player's being at a table means for push: none is sent, old ones go, and it may be time to offer it.
import { useLoad } from "../core/loading.js";
import { getsNotices, pushState } from "../core/push.js";
import { session } from "../core/session.js";
import { signal, useSignal } from "../core/signal.js";
import { follow, news } from "../core/stream.js";
import { html, useEffect } from "../core/ui.js";
import { closeNotifications } from "../core/worker.js";
import { PushOffer } from "./push.js";

const SLOW_TURN_SECONDS = 3600;

/** By id. The player's own stream gives each of their games as it connects, and again as it changes. */
const summaries = signal({});
news.watch(({ name, data }) => name === "game" && summaries.set({ ...summaries.get(), [data.id]: data }));

const shown = signal(!document.hidden);
document.addEventListener("visibilitychange", () => shown.set(!document.hidden));

function waitsForPeople(game, seat) {
  const people = game.seats.some((each) => each !== seat && !each.bot_level && !each.place);
  return !game.your_turn && !seat.place && (people || game.status === "waiting");
}

export function AtTable({ id }) {
  const game = useSignal(summaries)[id], looking = useSignal(shown), state = useSignal(pushState);
  const live = game?.status === "waiting" || game?.status === "active";
  const seat = live && game.seats.find(({ player }) => player.id === session.get()?.player.id);
  const notified = useLoad(
    async (known) => known ?? (Boolean(seat) && looking && getsNotices()),
    [Boolean(seat), looking, state],
    () => false,
  ).data;

  // The server holds back notices from one who has the game's stream. One who gets none is spared the connection.
  useEffect(() => {
    const query = () => ({ after: summaries.get()[id].version });
    return notified ? follow(`/games/${id}/stream`, query, [], () => {}) : undefined;
  }, [notified]);
  useEffect(() => {
    if (looking) closeNotifications((url) => url.includes(id));
  }, [looking, game?.version]);

  return seat && game.clock.turn_seconds >= SLOW_TURN_SECONDS && waitsForPeople(game, seat) && html`<${PushOffer} />`;
}
