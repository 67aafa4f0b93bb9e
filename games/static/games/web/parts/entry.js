// The ways in: as a guest, by signing in, or by registering.
import { api } from "../core/api.js";
import { guestsAllowed, session, setSession } from "../core/session.js";
import { html, useState } from "../core/ui.js";
import { Field, Form } from "./forms.js";

const admit = ({ token, player }) => setSession({ token, player });

export async function ensurePlayer() {
  if (!session.get()) admit(await api.post("/guests"));
}

export const NewPassword = ({ label = "Password" }) => html`<${Field} label=${label} name="password"
  type="password" autocomplete="new-password" minlength="8" hint="At least 8 characters." required />`;

export const Username = (props) => html`<${Field} label="Username" name="username"
  autocomplete="username" autocapitalize="none" spellcheck=${false} required ...${props} />`;

export function Entry() {
  const [registering, setRegistering] = useState(false);
  const signIn = async (fields) => admit(await api.post("/tokens", { ...fields, name: "Browser" }));
  const register = async (fields) => admit(await api.post("/players", fields));
  return html`<section class="card entry">
    <h2>${registering ? "Create an account" : "Sign in"}</h2>
    <${Form} onSubmit=${registering ? register : signIn} look=${guestsAllowed ? "" : "primary"}
      submit=${registering ? "Create account" : "Sign in"}>
      <${Username} />
      ${registering
        ? html`<${NewPassword} /><${Field} label="Email (optional)" name="email" type="email"
            hint="For news of your turn, and to reset your password." />`
        : html`<${Field} label="Password" name="password" type="password" autocomplete="current-password" required />`}
    <//>
    <p class="row spread">
      <button class="link" onClick=${() => setRegistering(!registering)}>
        ${registering ? "I have an account" : "Create an account"}
      </button>
      <a href="/account/reset">Forgot password?</a>
    </p>
  </section>`;
}
