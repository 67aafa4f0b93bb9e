// Says, on every screen, that the operator has paused all clocks.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { news } from "../core/stream.js";
import { html, useEffect, useState } from "../core/ui.js";

const ASK_MS = 15_000;

/** `following` is whether the player's own stream is open, which tells of each pause. */
export function Maintenance({ following }) {
  const [paused, setPaused] = useState(false);
  const ask = () => api.get("/maintenance").then((answer) => setPaused(answer.paused), () => {});
  useEffect(() => news.watch(({ name, data }) => name === "maintenance" && setPaused(data.paused)), []);
  useEffect(() => {
    if (!following) ask();
  }, [following]);
  // A stream that was closed when the pause ended never tells of that.
  useEvery(ASK_MS, () => (paused || !following) && !document.hidden && ask());
  return html`<div class="maintenance" aria-live="polite">${paused && html`<p><strong>${t("Paused for maintenance.")}</strong>
    ${" "}${t("You can still move. No clock runs, and quick matches and new rounds wait.")}</p>`}</div>`;
}
