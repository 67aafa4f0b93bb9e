// The administrators' notice to all players, until it ends or is dismissed.
import { api, now } from "../core/api.js";
import { t } from "../core/language.js";
import { useEvery } from "../core/loading.js";
import { recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";

const ASK_MS = 60_000;

export function SiteNotice() {
  const [notice, setNotice] = useState(() => JSON.parse(document.documentElement.dataset.notice));
  const [dismissed, setDismissed] = useState(() => recall("notice"));
  // With no answer it is drawn again all the same, so that it ends on time.
  const ask = () => api.get("/site").then((site) => setNotice(site.notice), () => setNotice((last) => last && { ...last }));
  useEvery(ASK_MS, () => !document.hidden && ask());
  const ends = Date.parse(notice?.ends_at), key = `${ends} ${notice?.text}`;
  function dismiss() {
    remember("notice", key);
    setDismissed(key);
  }
  return html`<div class="site-notice" aria-live="polite">${ends > now() && key !== dismissed && html`<p>
    <bdi>${notice.text}</bdi><button class="small" onClick=${dismiss}>${t("Dismiss")}</button></p>`}</div>`;
}
