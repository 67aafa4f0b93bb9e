// The forms that change how a player signs in: their password and their name.
import { api } from "../core/api.js";
import { session, setSession } from "../core/session.js";
import { html, useRef, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { NewPassword, Username } from "./entry.js";
import { Field, Form } from "./forms.js";

export const CurrentPassword = (props) => html`<${Field} type="password" autocomplete="current-password" required ...${props} />`;

function showAs({ id, username, kind }) {
  if (session.get()?.player.id === id) setSession({ ...session.get(), player: { id, username, kind } });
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
    showAs(await send(username && username !== me.username ? { ...fields, username } : fields));
    setDone(guest ? "The account is yours. You can now sign in anywhere." : "Password changed. Other devices and apps are signed out, and your webhooks are removed.");
    await reload();
  }

  // The form goes, so that a second tap has nothing to send.
  if (done) return html`<p class="good" role="status">${done}</p>`;
  return html`<${Form} onSubmit=${save} submit=${guest ? "Keep my account" : "Change password"} look=${guest ? "primary" : ""}>
    ${guest
      ? html`<p class="muted">A guest lives only in this browser. Add a password to keep your games.</p>
          <${Username} value=${me.username} readonly=${Boolean(me.next_rename_at)} />`
      : html`<${CurrentPassword} label="Current password" name="current_password" />`}
    <${NewPassword} label="New password" />
  <//>`;
}

export function NameForm({ me, reload }) {
  async function save({ username }) {
    showAs(await api.patch("/me", { username }));
    await reload();
  }
  if (me.next_rename_at) {
    return html`<p role="status">Your name is now <bdi>${me.username}</bdi>. You can change it again after ${date(me.next_rename_at)}.</p>`;
  }
  return html`<${Form} onSubmit=${save} submit="Change name" look="">
    <${Username} label="New name" autocomplete="off"
      hint="You sign in with it. It can be changed once in 30 days, and nobody can have the old one again, not even you." />
  <//>`;
}
