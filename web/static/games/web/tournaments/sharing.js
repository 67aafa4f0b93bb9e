// Ways to take a tournament elsewhere: its link, the projector view and the spreadsheet.
import { ROOT, withQuery } from "../core/api.js";
import { t } from "../core/language.js";
import { tournamentPath } from "../core/route.js";
import { html, useRef, useState } from "../core/ui.js";
import { QrCode, shareLink } from "../parts/share.js";

/** What opens it to others: nothing if it is public, and undefined if the reader has no such thing. */
function codeOf({ view, code }) {
  return view.visibility === "public" ? "" : view.invite_code ?? code;
}

export const joinLink = (event) => codeOf(event) !== undefined && shareLink(tournamentPath(event.id, codeOf(event)));

function JoinLink({ link }) {
  const input = useRef(), [said, say] = useState("");
  async function copy() {
    input.current.select();
    try {
      await navigator.clipboard.writeText(link);
      say(t("Link copied."));
    } catch {
      // Plain http has no clipboard API.
      say(document.execCommand("copy") ? t("Link copied.") : t("Copy the selected link."));
    }
  }
  return html`<div class="inline">
      <input ref=${input} readonly aria-label=${t("Join link")} value=${link} onFocus=${({ target }) => target.select()} />
      <button onClick=${copy}>${t("Copy link")}</button>
      <p class="good" role="status">${said}</p>
    </div>
    <details><summary>${t("QR code")}</summary><${QrCode} text=${link} /></details>`;
}

export function Sharing({ event }) {
  const { id, view } = event, code = codeOf(event);
  if (code === undefined) return null;
  // A plain link carries no token, so the code is what opens a private tournament's file.
  const file = ROOT + withQuery(`/tournaments/${id}/standings.csv`, { invite_code: code });
  return html`<section class="card">
    <h2>${view.takes_entries ? t("Bring players") : t("Share")}</h2>
    <${JoinLink} link=${joinLink(event)} />
    <div class="row">
      <a class="button" href=${`#${tournamentPath(id, code, "/projector")}`}>${t("Projector view")}</a>
      <a class="button" href=${file} download>${t("Download CSV")}</a>
    </div>
  </section>`;
}
