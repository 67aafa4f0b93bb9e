// The forms that change how a player signs in: their password and their name.
import { api } from "../core/api.js";
import { listOf, t } from "../core/language.js";
import { registration } from "../core/server.js";
import { session, setSession } from "../core/session.js";
import { html, useRef, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { NewPassword, Username, offerName } from "./entry.js";
import { Field, Form } from "./forms.js";
import { WhoMayJoin } from "./joining.js";

export const CurrentPassword = (props) => html`<${Field} type="password" autocomplete="current-password" required ...${props} />`;

function showAs({ id, username, kind }) {
  if (session.get()?.player.id === id) setSession({ ...session.get(), player: { id, username, kind } });
}

/** Says what a new password ends. It must be asked first, since the lists are empty afterwards. */
async function whatEnds() {
  const [connected, own] = await Promise.all([api.all("/me/apps"), api.all("/apps")]);
  const services = own.filter((app) => app.service && !app.needs_secret);
  const names = (apps) => listOf(apps.map(({ name }) => html`<bdi>${name}</bdi>`));
  return html`${t("Password changed. Other devices and apps are signed out, and your webhooks are removed.")}
    ${connected.length > 0 && html`${" "}${t("Disconnected until you sign in there again: {apps}.", { apps: names(connected) })}`}
    ${services.length > 0 && html`${" "}${t("Cut off until you make a new secret: {apps}.", { apps: names(services) })}
      ${" "}<a href="/account/apps">${t("Make a new secret")}</a>`}`;
}

export function PasswordForm({ me, reload }) {
  const guest = me.kind === "guest", unanswered = useRef(false), [done, setDone] = useState(null);

  async function send(fields) {
    try {
      return await api.post("/me/password", fields);
    } catch (error) {
      unanswered.current ||= error.unanswered;
      if (!unanswered.current) throw error;
      // If an unanswered attempt went through, the new password is now the current one.
      return api.post("/me/password", { ...fields, current_password: fields.password }).catch(() => Promise.reject(error));
    }
  }

  async function save({ username, ...fields }) {
    const outcome = guest ? t("The account is yours. You can now sign in anywhere.") : await whatEnds();
    showAs(await send(username && username !== me.username ? { ...fields, username } : fields));
    setDone(outcome);
    await reload();
  }

  // The form goes, so that a second tap has nothing to send.
  if (done) return html`<p class="good" role="status">${done}</p>`;
  if (guest && registration !== "open") return html`<${WhoMayJoin} page="keep" />`;
  return html`<${Form} onSubmit=${save} submit=${guest ? t("Keep my account") : t("Change password")} look=${guest ? "primary" : ""}>
    ${guest
      ? html`<p class="muted">${t("A guest lives only in this browser. Add a password to keep your games.")}</p>
          <${Username} value=${me.username} readonly=${Boolean(me.next_rename_at)} />`
      : html`<${CurrentPassword} label=${t("Current password")} name="current_password" />`}
    <${NewPassword} label=${t("New password")} />
    ${guest && html`<${WhoMayJoin} page="keep" />`}
  <//>`;
}

export function NameForm({ me, reload }) {
  async function save({ username }, form) {
    showAs(await api.patch("/me", { username }).catch(offerName(form)));
    await reload();
    form.reset();
    return t("Name changed.");
  }
  if (me.next_rename_at) {
    return html`<p role="status">${t("Your name is now {name}. You can change it again after {date}.", { name: html`<bdi>${me.username}</bdi>`, date: date(me.next_rename_at) })}</p>`;
  }
  return html`<${Form} onSubmit=${save} submit=${t("Change name")} look="">
    <${Username} label=${t("New name")} autocomplete="off"
      hint=${t("You sign in with it. It can be changed once in 30 days, and nobody can have the old one again, not even you.")} />
  <//>`;
}
