// Sitting down so that the dice can be checked later: note the commitment, then add entropy.
import { api, randomHex } from "../core/api.js";
import { once } from "../core/once.js";
import { gamePath, go } from "../core/route.js";
import { note, notesOn } from "../core/storage.js";

/** The first commitment seen is the one that counts. */
export function noteCommitment(view) {
  if (view.fairness.seed || notesOn(view.id).commitment) return;
  // One first seen after the start, as in a quick match, came after any entropy.
  note(view.id, { commitment: view.fairness.commitment, late: view.status !== "waiting" });
}

async function stir(view) {
  const entropy = randomHex();
  noteCommitment(view);
  try {
    await api.put(`/games/${view.id}/entropy`, { entropy });
    note(view.id, { entropy, blind: false });
  } catch (error) {
    // Someone else took the last seat first, which is no reason to miss the game.
    if (error.code !== "game_not_open") throw error;
  }
}

export const makeTable = (setup, bots = [], notes = {}) => once([setup, bots], async (key) => {
  const view = await api.post("/games", setup, { key });
  note(view.id, notes);
  if (view.you) await stir(view);
  for (const [index, level] of bots.entries()) await api.post(`/games/${view.id}/bots`, { level }, { key: `${key}-${index}` });
  go(gamePath(view.id));
});

export async function join(view, code) {
  const entropy = randomHex();
  const seated = await api.post(`/games/${view.id}/join`, { invite_code: code ?? "", entropy });
  if (seated.fairness.entropy.includes(entropy)) note(view.id, { entropy, blind: false });
}

export async function rematch(old) {
  const entropy = randomHex();
  const offer = old.rematch_id && (await api.get(`/games/${old.rematch_id}`).catch(() => null));
  if (offer) noteCommitment(offer);
  const view = await api.post(`/games/${old.id}/rematch`, { entropy });
  noteCommitment(view);
  // Entropy sent before the commitment was seen does not bind the server's choice of seed.
  const blind = offer?.id !== view.id;
  if (view.fairness.entropy.includes(entropy)) note(view.id, { entropy, blind });
  if (blind && view.status === "waiting") await stir(view);
  go(gamePath(view.id));
}
