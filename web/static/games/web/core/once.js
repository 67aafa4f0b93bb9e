// Makes a thing once, though its answer is lost and the player asks again.
import { randomHex } from "./api.js";
import { recall, remember } from "./storage.js";

// Later than this, asking for the same thing again means wanting another.
export const SAME_TAP_MS = 5 * 60_000;

/** Whether a request that failed in this way may still have taken effect. */
export const mayHaveWorked = ({ status }) => status === 0 || status === 429 || status >= 500;

/** Runs `work(key)`. Until it has a definite answer, asking for the same thing gives it the same key. */
export async function once(wanted, work) {
  const asked = JSON.stringify(wanted), last = recall("attempt");
  const key = last?.asked === asked && Date.now() - last.at < SAME_TAP_MS ? last.key : randomHex();
  const keep = () => remember("attempt", { asked, key, at: Date.now() });
  keep();
  try {
    await work(key);
    remember("attempt", null);
  } catch (error) {
    if (mayHaveWorked(error)) keep();
    else remember("attempt", null);
    throw error;
  }
}
