// The ways in: as a guest, by signing in, or by registering.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { registration, sendsMail } from "../core/server.js";
import { guestsAllowed, session } from "../core/session.js";
import { signIn as admit } from "../core/sign-in.js";
import { html, useRef, useState } from "../core/ui.js";
import { Field, Form } from "./forms.js";
import { WhoMayJoin } from "./joining.js";

export async function ensurePlayer() {
  if (!session.get()) await admit(await api.post("/guests"));
}

export const NewPassword = ({ label = t("Password") }) => html`<${Field} label=${label} name="password"
  type="password" autocomplete="new-password" minlength="8" hint=${t("At least 8 characters.")} required />`;

export const Username = (props) => html`<${Field} label=${t("Username")} name="username"
  autocomplete="username" autocapitalize="none" spellcheck=${false} required ...${props} />`;

/** Handles a refused name: the error calls the field as the form does, and the name that it offers goes into the form. */
export const offerName = (form) => (error) => {
  const offered = error.fieldReasons?.username?.[0].values.suggestion;
  if (offered) form.elements.username.value = offered;
  error.message = error.message.replace(t("Username"), t("Name"));
  throw error;
};

export function Entry() {
  const [registering, setRegistering] = useState(false);
  const unanswered = useRef(false);
  const newToken = ({ username, password }) => api.post("/tokens", { username, password, name: t("Browser") });
  const signIn = async (fields) => admit(await newToken(fields).catch((error) =>
    (error.unanswered ? newToken(fields) : Promise.reject(error))));
  const register = async (fields) => admit(await api.post("/players", fields).catch((error) => {
    unanswered.current ||= error.unanswered;
    if (!unanswered.current) throw error;
    // If an unanswered attempt went through, the account is there to sign in to.
    return newToken(fields).catch(() => Promise.reject(error));
  }));
  return html`<section class="card entry">
    <h2>${registering ? t("Create an account") : t("Sign in")}</h2>
    <${Form} onSubmit=${registering ? register : signIn} look=${guestsAllowed ? "" : "primary"}
      submit=${registering ? t("Create account") : t("Sign in")}>
      <${Username} />
      ${registering
        ? html`<${NewPassword} />${sendsMail && html`<${Field} label=${t("Email (optional)")} name="email" type="email"
            hint=${t("For news of your turn, and to reset your password.")} />`}`
        : html`<${Field} label=${t("Password")} name="password" type="password" autocomplete="current-password" required />`}
    <//>
    <p class="row spread">
      ${registration === "open" && html`<button class="link" onClick=${() => setRegistering(!registering)}>
        ${registering ? t("I have an account") : t("Create an account")}
      </button>`}
      <a href="/account/reset">${t("Forgot password?")}</a>
    </p>
    <${WhoMayJoin} page="register" />
  </section>`;
}
