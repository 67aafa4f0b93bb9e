// The account: password, mail, vacation, apps, blocks, data and signing out.
import { api, nextPath } from "../core/api.js";
import { useLoad, usePages } from "../core/loading.js";
import { go } from "../core/route.js";
import { session, setSession } from "../core/session.js";
import { useSignal } from "../core/signal.js";
import { theme } from "../core/theme.js";
import { html } from "../core/ui.js";
import { date, plural } from "../core/words.js";
import { saveJson } from "../parts/download.js";
import { NewPassword, Username } from "../parts/entry.js";
import { Action, Check, Field, Form, Select } from "../parts/forms.js";
import { List, Pending } from "../parts/lists.js";

const MAIL = { turns: "When it is my turn", reminders: "When my time is running out", invitations: "When I am invited" };
const THEMES = [["device", "Match my device"], ["light", "Light"], ["dark", "Dark"]];

const Section = ({ title, children }) => html`<section class="card"><h2>${title}</h2>${children}</section>`;
const CurrentPassword = (props) => html`<${Field} type="password" autocomplete="current-password" required ...${props} />`;

function forget() {
  setSession(null);
  go("/");
}

function Password({ me, reload }) {
  const guest = me.kind === "guest";
  async function save({ username, ...fields }, form) {
    const renamed = username && username !== me.username ? { username } : {};
    const account = await api.post("/me/password", { ...fields, ...renamed });
    setSession({ ...session.get(), player: { id: account.id, username: account.username, kind: account.kind } });
    form.reset();
    await reload();
    return guest ? "The account is yours. You can now sign in anywhere." : "Password changed. Other devices are signed out.";
  }
  return html`<${Section} title=${guest ? "Keep this account" : "Password"}>
    <${Form} onSubmit=${save} submit=${guest ? "Keep my account" : "Change password"} look=${guest ? "primary" : ""}>
      ${guest
        ? html`<p class="muted">A guest lives only in this browser. Add a password to keep your games.</p><${Username} value=${me.username} />`
        : html`<${CurrentPassword} label="Current password" name="current_password" />`}
      <${NewPassword} label="New password" />
    <//>
  <//>`;
}

function Notifications({ me, reload }) {
  async function save(fields) {
    const mail = Object.fromEntries(Object.keys(MAIL).map((name) => [name, name in fields]));
    await api.patch("/me", { email: fields.email || null, mail });
    await reload();
    return "Saved.";
  }
  const resend = () => api.post("/me/email-confirmations").then(() => "Sent.");
  return html`<${Section} title="Notifications">
    <${Form} onSubmit=${save} submit="Save notifications" look="">
      <${Field} label="Email" name="email" type="email" autocomplete="email" value=${me.email ?? ""}
        hint=${me.email && (me.email_confirmed ? "Confirmed." : "Not confirmed yet: open the link that was mailed to you.")} />
      ${Object.entries(MAIL).map(([name, label]) => html`<${Check} name=${name} label=${label} defaultChecked=${me.mail[name]} />`)}
    <//>
    ${me.email && !me.email_confirmed && html`<${Form} onSubmit=${resend} submit="Send the link again" look="link" />`}
  <//>`;
}

function Vacation() {
  const source = useLoad(() => api.get("/me/vacation")), vacation = source.data;
  const start = (fields) => api.put("/me/vacation", fields).then(source.reload);
  return html`<${Section} title="Vacation">${!vacation ? html`<${Pending} source=${source} />` : html`
    <p class="muted">Pauses your clock in games with turns of 12 hours or more. You have
      ${" "}${plural(Math.round(vacation.days_left * 10) / 10, "day")} left this year.</p>
    <p role="status">${vacation.away_until && `You are away until ${date(vacation.away_until)}.`}</p>
    ${vacation.away_until
      ? html`<${Action} run=${() => api.delete("/me/vacation").then(source.reload)}>I am back<//>`
      : html`<${Form} onSubmit=${start} submit="Start vacation" look="" layout="inline">
          <${Field} label="Days away" name="days" type="number" min="1" required />
        <//>`}`}
  <//>`;
}

function Removable({ path, empty, verb, name, detail }) {
  const source = usePages(path);
  const row = (item) => html`<li class="row" key=${item.id}>
    <span class="grow"><bdi>${name(item)}</bdi><small>${detail?.(item)}</small></span>
    <${Action} label=${`${verb} ${name(item)}`} run=${() => api.delete(`${path}/${item.id}`).finally(source.reload)}>${verb}<//>
  </li>`;
  return html`<${List} source=${source} row=${row} empty=${empty} />`;
}

async function downloadData() {
  const data = await api.get("/me/export");
  while (data.next) {
    const page = await api.get(nextPath(data));
    data.games.push(...page.games);
    data.next = page.next;
  }
  saveJson("liarsdice-account.json", data);
}

async function signOut() {
  const token = (await api.all("/tokens")).find(({ current }) => current);
  await api.delete(`/tokens/${token.id}`);
  forget();
}

export function Settings() {
  const account = useLoad(() => api.get("/me")), me = account.data, look = useSignal(theme);
  if (!me) return html`<${Pending} source=${account} />`;
  const guest = me.kind === "guest";
  return html`<div class="narrow">
    <div class="row spread"><h1>Settings</h1>
      <${Action} run=${signOut} ask=${guest && "A guest cannot sign in again, so your games will be lost to you. Sign out?"}>Sign out<//>
    </div>
    <p>Signed in as <bdi>${me.username}</bdi>. <a href=${`#/players/${me.id}`}>See your profile</a></p>
    <${Password} me=${me} reload=${account.reload} />
    <${Notifications} me=${me} reload=${account.reload} />
    <${Vacation} />
    <${Section} title="Appearance"><${Select} label="Theme" options=${THEMES} value=${look} onPick=${theme.set} /><//>
    <${Section} title="Connected apps">
      <${Removable} path="/me/apps" verb="Revoke" empty="No app can use your account."
        name=${(app) => app.name} detail=${(app) => `Allowed: ${app.scopes.join(", ")}`} />
      <p><a href="/account/apps">Register an app of your own</a></p>
    <//>
    <${Section} title="Blocked players">
      <${Removable} path="/me/blocks" verb="Unblock" empty="Nobody. Block a player from their profile." name=${(player) => player.username} />
    <//>
    <${Section} title="Your data">
      <${Action} run=${downloadData}>Download my data<//>
      <details><summary>Close my account</summary>
        <${Form} onSubmit=${(fields) => api.delete("/me", fields).then(forget)} submit="Close it for good" look="danger">
          <p>This resigns your games and erases your name, messages and rating. It cannot be undone.</p>
          ${!guest && html`<${CurrentPassword} label="Your password" name="password" />`}
        <//>
      </details>
    <//>
  </div>`;
}
