// Making a move from the table, and saying what became of it.
import { useSignal } from "../core/signal.js";
import { useEffect, useState } from "../core/ui.js";
import { bidWords } from "../core/words.js";
import { forgetMove, heldMove, isUnanswered, outboxChanged, sendHeldMoves, sendMove } from "./outbox.js";

const TOO_LATE = ["stale_turn", "not_your_turn", "game_not_active"];
const SLOW_MS = 2500;

export const moveWords = (move) => (move.type === "bid" ? `bid of ${bidWords(move)}` : move.type === "exact" ? "Exact" : "call");

/** An error that goes when the turn does. `guard(work)` shows what `work` throws. */
export function useTurnError({ view, latest }) {
  const [failure, setFailure] = useState(null);
  const show = (error) => setFailure(error && { error, turn: latest().view.turn?.number });
  const guard = (work) => {
    show(null);
    return work().then(() => {}, show);
  };
  return { error: failure && failure.turn === view.turn?.number ? failure.error : null, show, guard };
}

/** The same move may have come from another device. */
function wasMade({ move, version }, { view, log }) {
  const next = log.slice(version).find(({ type }) => type === "bid_placed" || type === "round_ended")?.data;
  if (!next || next.auto || (next.seat ?? next.by) !== view.you?.seat) return false;
  return move.type === "bid" ? next.quantity === move.quantity && next.face === move.face : next.ended_by === move.type;
}

export function useMove(game) {
  const { view, latest, reload } = game;
  useSignal(outboxChanged);
  const held = heldMove(view.id), { error, show } = useTurnError(game);
  const [slowKey, setSlowKey] = useState(null);
  useEffect(sendHeldMoves, []);

  useEffect(() => {
    if (!held) return;
    if (isUnanswered(held)) {
      const timer = setTimeout(() => setSlowKey(held.key), SLOW_MS);
      return () => clearTimeout(timer);
    }
    let open = true;
    reload().then(() => {
      if (!open) return;
      if (held.refusal && !wasMade(held, latest())) {
        const late = `Your ${moveWords(held.move)} came too late, so it was not made.`;
        show({ message: TOO_LATE.includes(held.refusal.code) ? late : held.refusal.message });
      }
      if (heldMove(view.id)?.key === held.key) forgetMove(view.id);
    });
    return () => {
      open = false;
    };
  }, [held?.key, isUnanswered(held)]);

  const pending = held && held.move.turn === view.turn?.number ? held.move : null;
  return {
    pending,
    stalled: Boolean(pending) && isUnanswered(held) && (slowKey === held.key || !navigator.onLine),
    error,
    send(move) {
      show(null);
      sendMove(view, move);
    },
  };
}
