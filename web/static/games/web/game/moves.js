// Making a move from the table, and saying what became of it.
import { t } from "../core/language.js";
import { useSignal } from "../core/signal.js";
import { useEffect, useState } from "../core/ui.js";
import { bidWords, sentences } from "../core/words.js";
import { UNANSWERED, forgetMove, heldMove, isUnanswered, outboxChanged, sendHeldMoves, sendMove } from "./outbox.js";

const TOO_LATE = ["stale_turn", "not_your_turn", "game_not_active"];
const SLOW_MS = 2500;
const WAITING = {
  call: t("Your call is waiting for the server."),
  exact: t("Your Exact is waiting for the server."),
  pass: t("Your pass is waiting for the server."),
};
const LATE = {
  call: t("Your call came too late, so it was not made."),
  exact: t("Your Exact came too late, so it was not made."),
  pass: t("Your pass came too late, so it was not made."),
};

export function waitingWords(move, rules) {
  const held = move.type === "bid" ? t("Your bid of {bid} is waiting for the server.", { bid: bidWords(move, rules) }) : WAITING[move.type];
  return sentences(held, t("It will be sent if this turn still stands, even after a reload."));
}

function refusalWords({ move, outOfTurn, refusal }, rules) {
  if (refusal.code === UNANSWERED) return t("The server did not answer what you said out of turn. It will not be sent again.");
  if (!TOO_LATE.includes(refusal.code)) return refusal.message;
  if (!outOfTurn) return LATE[move.type] ?? t("Your bid of {bid} came too late, so it was not made.", { bid: bidWords(move, rules) });
  return move.type === "exact" ? t("Another move came first, so your Exact was not made.") : t("Another move came first, so your call was not made.");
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
