// Ways to take a tournament elsewhere: its link, the projector view and the spreadsheet.
import { withQuery } from "../core/api.js";
import { t } from "../core/language.js";
import { tournamentPath } from "../core/route.js";
import { html, useRef, useState } from "../core/ui.js";
import { DownloadLink } from "../parts/download.js";
import { QrCode, shareLink } from "../parts/share.js";

const needsCode = (view) => view.visibility === "private" && !view.club;

/** The link that brings others in. Without the code of a private tournament, there is none. */
export function joinLink({ id, view }, code = view.invite_code) {
  if (!needsCode(view)) return shareLink(tournamentPath(id));
  return code ? shareLink(tournamentPath(id, code)) : null;
}

export function CopyLink({ link, label }) {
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
      <input ref=${input} readonly aria-label=${label} value=${link} onFocus=${({ target }) => target.select()} />
      <button onClick=${copy}>${t("Copy link")}</button>
      <p class="good" role="status">${said}</p>
    </div>`;
}

export const JoinLink = ({ link }) => html`<${CopyLink} link=${link} label=${t("Join link")} />
  <details><summary>${t("QR code")}</summary><${QrCode} text=${link} /></details>`;

export function Sharing({ event }) {
  const { id, view, code } = event, link = joinLink(event);
  return html`<section class="card">
    <h2>${link && view.takes_entries ? t("Bring players") : t("Share")}</h2>
    ${link && html`<${JoinLink} link=${link} />`}
    ${view.club && html`<small>${t("The link works only for the club's members.")}</small>`}
    <div class="row">
      <a class="button" href=${`#${tournamentPath(id, needsCode(view) ? view.invite_code ?? code : "", "/projector")}`}>${t("Projector view")}</a>
      <${DownloadLink} path=${withQuery(`/tournaments/${id}/standings.csv`, { invite_code: code })}>${t("Download CSV")}<//>
    </div>
  </section>`;
}
