// Fetching a review, which the server may still be working out.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { useEffect, useMemo } from "../core/ui.js";

const ASK_AGAIN_MS = 1000;

/** Gives each move its step of the replay and the bid that it answered, and each round its first step. */
function placed(review, beats) {
  const steps = (test) => beats.flatMap(({ event }, step) => (test(event) ? [step] : []));
  const moved = steps(({ type, data }) => type === "bid_placed" || type === "move_made" || (type === "round_ended" && data.count !== null));
  const moves = review.moves.map((move, index) => {
    const before = review.moves.slice(0, index).findLast((each) => each.move.type === "bid");
    return { ...move, step: moved[index], standing: before?.round === move.round ? before.move : null };
  });
  return { judged: true, ...review, moves, roundSteps: steps(({ type }) => type === "round_started") };
}

export function useReview(view, code, beats) {
  const source = useLoad(() => api.get(`/games/${view.id}/review`, { invite_code: code }), [view.id]);
  const { data, error } = source;
  useEffect(() => {
    if (!data || data.moves || error) return;
    const timer = setTimeout(source.reload, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [data, error]);
  return { source, review: useMemo(() => (data?.moves ? placed(data, beats) : null), [data, beats]) };
}
