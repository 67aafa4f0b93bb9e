// Making a move from the table, and saying what became of it.
import { useSignal } from "../core/signal.js";
import { useEffect, useState } from "../core/ui.js";
import { bidWords } from "../core/words.js";
import { UNANSWERED, forgetMove, heldMove, isUnanswered, outboxChanged, sendHeldMoves, sendMove } from "./outbox.js";

const TOO_LATE = ["stale_turn", "not_your_turn", "game_not_active"];
const SLOW_MS = 2500;

export const moveWords = (move, rules) => (move.type === "bid" ? `bid of ${bidWords(move, rules)}` : move.type === "exact" ? "Exact" : move.type);

function refusalWords({ move, outOfTurn, refusal }, rules) {
  if (refusal.code === UNANSWERED) return "The server did not answer what you said out of turn. It will not be sent again.";
  if (!TOO_LATE.includes(refusal.code)) return refusal.message;
  if (!outOfTurn) return `Your ${moveWords(move, rules)} came too late, so it was not made.`;
  return move.type === "exact" ? "Another move came first, so your Exact was not made." : "Another move came first, so your call was not made.";
}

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
  const next = log.slice(version).find(({ type }) => ["bid_placed", "move_made", "round_ended"].includes(type))?.data;
  if (!next || next.auto || (next.seat ?? next.by) !== view.you?.seat) return false;
  if (move.type !== "bid") return (next.ended_by ?? next.move?.type) === move.type;
  return next.quantity === move.quantity && next.face === move.face && (move.face === 1 || !next.pure === !move.pure);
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
      if (held.refusal && !wasMade(held, latest())) show({ message: refusalWords(held, view.rules) });
      if (heldMove(view.id)?.key === held.key) forgetMove(view.id);
    });
    return () => {
      open = false;
    };
  }, [held?.key, isUnanswered(held)]);

  const pending = held && held.move.turn === view.turn?.number ? held.move : null;
  return {
    pending,
    stalled: Boolean(pending) && !held.outOfTurn && isUnanswered(held) && (slowKey === held.key || !navigator.onLine),
    error,
    send(move) {
      show(null);
      sendMove(view, move);
    },
  };
}
