// Bringing a tournament's or a club's name or description to the operator's notice.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { Field, Form } from "../parts/forms.js";

export function Report({ path, code }) {
  async function report({ reason }) {
    await api.post(`${path}/report`, { reason, invite_code: code });
    return t("Reported. An operator will look at it.");
  }
  return html`<details><summary>${t("Report its name or description")}</summary>
    <${Form} onSubmit=${report} submit=${t("Send the report")} look="">
      <${Field} label=${t("What is wrong? (optional)")} name="reason" maxlength="500" autocomplete="off" />
    <//>
  </details>`;
}
