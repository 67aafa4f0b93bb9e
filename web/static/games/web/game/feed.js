// One game kept up to date: its view, and its log up to that same version.
import { api } from "../core/api.js";
import { useEvery, useLoad } from "../core/loading.js";
import { follow } from "../core/stream.js";
import { useEffect } from "../core/ui.js";
import { noteCommitment } from "./seating.js";
import { withCauses } from "./story.js";

export const isOver = (view) => view.status === "finished" || view.status === "cancelled";

async function catchUp(id, invite_code, known = []) {
  const view = await api.get(`/games/${id}`, { invite_code });
  noteCommitment(view);
  if (view.status === "waiting" || view.version <= known.length) return { view, log: known };
  const fresh = await api.all(`/games/${id}/events`, { invite_code, after: known.length });
  return { view, log: withCauses([...known, ...fresh].slice(0, view.version)) };
}

function concerns(name, data, ids) {
  if (name === "game") return ids.includes(data.id);
  return ["rematch", "removed", "invitation", "invitation_closed", "invitations"].includes(name) && ids.includes(data.game_id);
}

export function useGame(id, code) {
  const feed = useLoad(
    (last) => catchUp(id, code, last?.log),
    [id, code],
    (name, data) => concerns(name, data, [id, feed.data?.view.rematch_id]),
  );
  const view = feed.data?.view;
  const lost = feed.error?.status === 404;

  // A seated player hears of changes on their own stream; only a spectator needs another.
  const watching = Boolean(view) && !view.you && !isOver(view) && !lost;
  useEffect(() => {
    const query = () => ({ invite_code: code, after: feed.data.view.version });
    return watching ? follow(`/games/${id}/stream`, query, ["message"], feed.reload) : undefined;
  }, [watching, feed]);
  useEvery(5000, () => feed.error && !lost && feed.reload());

  /** Refetches after a refusal too, since that often means that the table has moved on. */
  const act = (method, part, ...rest) => api[method](`/games/${id}${part}`, ...rest).finally(feed.reload);
  return { ...feed, ...feed.data, lost, act, latest: () => feed.data };
}
