// Moves that the server has not answered yet. They outlast a reload, and each keeps its key and its
// turn, so that it is made once and never on a bid that was not seen. A move out of turn is tried
// only at the moment when it is said.
import { api, randomHex } from "../core/api.js";
import { session } from "../core/session.js";
import { signal } from "../core/signal.js";
import { recall, remember } from "../core/storage.js";
import { news } from "../core/stream.js";

const RESEND_AFTER_MS = 1000;
export const UNANSWERED = "unanswered";
const lastSent = new Map();

/** The id of the game whose move has just been held, answered or forgotten. */
export const outboxChanged = signal(null);

const shelf = () => `moves.${session.get()?.player.id}`;

/** As {key, move, version, outOfTurn}, with `made` or a `refusal` once it has been answered. */
export const heldMove = (gameId) => recall(shelf())?.[gameId];

export const isUnanswered = (held) => Boolean(held) && !held.made && !held.refusal;

function store(name, gameId, held) {
  remember(name, { ...recall(name), [gameId]: held });
  outboxChanged.set(gameId);
}

export const forgetMove = (gameId) => store(shelf(), gameId, undefined);

async function deliver(gameId, held) {
  if (held.outOfTurn && lastSent.has(held.key)) return;
  if (Date.now() - lastSent.get(held.key) < RESEND_AFTER_MS) return;
  lastSent.set(held.key, Date.now());
  const name = shelf();
  let answer = { made: true };
  try {
    await api.post(`/games/${gameId}/moves`, held.move, { key: held.key, patient: !held.outOfTurn });
  } catch ({ status, code, message }) {
    if (code === "offline") lastSent.delete(held.key);
    const unanswered = !status || status >= 500 || [401, 408, 429].includes(status);
    if (unanswered && !held.outOfTurn) return;
    answer = { refusal: { code: unanswered ? UNANSWERED : code, message } };
  }
  if (recall(name)?.[gameId]?.key === held.key) store(name, gameId, { ...held, ...answer });
}

/** A turn takes one move: while one is held for it, that one is tried again. */
export function sendMove(view, move) {
  let held = heldMove(view.id);
  if (held?.move.turn !== view.turn.number || held.refusal) {
    held = { key: randomHex(), move: { ...move, turn: view.turn.number }, version: view.version, outOfTurn: !view.you.legal };
    store(shelf(), view.id, held);
  }
  if (isUnanswered(held)) deliver(view.id, held);
}

export function sendHeldMoves() {
  if (!navigator.onLine) return;
  for (const [gameId, held] of Object.entries(recall(shelf()) ?? {})) {
    if (held.made) forgetMove(gameId);
    else if (held.refusal) continue;
    else if (!held.outOfTurn) deliver(gameId, held);
    else if (!lastSent.has(held.key)) store(shelf(), gameId, { ...held, refusal: { code: UNANSWERED } });
  }
}

// "check" comes as the stream reconnects, on whichever screen is open.
news.watch(({ name }) => name === "check" && sendHeldMoves());
addEventListener("online", sendHeldMoves);
