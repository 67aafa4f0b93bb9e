// Which kinds of notice a player wants, by push and by mail.
import { t } from "../core/language.js";
import { sendsMail } from "../core/server.js";
import { html, useId } from "../core/ui.js";

const KINDS = Object.entries({
  turns: t("When it is my turn"),
  reminders: t("When my time is running out"),
  starts: t("When a game starts"),
  results: t("When a game ends"),
  invitations: t("When I am invited"),
  rematches: t("When a rematch is offered"),
  matches: t("When a match is found"),
});

/** `changes` holds the `push` and `mail` switches that were touched and are not yet saved. The rest follow the account. */
export function NoticeChoices({ me, changes, onChange }) {
  const change = (channel, kind) => (event) => onChange({ ...changes, [channel]: { ...changes[channel], [kind]: event.target.checked } });
  const mailHeading = useId();
  const box = (channel, kind, naming) =>
    html`<td><label class="check"><input type="checkbox" checked=${changes[channel]?.[kind] ?? me[channel][kind]}
      onChange=${change(channel, kind)} ...${naming} /></label></td>`;
  return html`<table class="notices">
    <thead><tr><th scope="col">${t("Tell me")}</th><th scope="col">${t("Push")}</th>${sendsMail && html`<th scope="col" id=${mailHeading}>${t("Mail")}</th>`}</tr></thead>
    <tbody>${KINDS.map(([kind, words]) => html`<tr>
      <th scope="row">${words}</th>
      ${box("push", kind, { "aria-label": t("Push: {occasion}", { occasion: words }) })}
      ${sendsMail && box("mail", kind, { "aria-label": words, "aria-describedby": mailHeading })}
    </tr>`)}</tbody>
  </table>`;
}
