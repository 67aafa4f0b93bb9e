// The account: password, notices, quiet hours, vacation, apps, blocks, data and signing out.
import { api, nextPath, now } from "../core/api.js";
import { useLoad, usePages } from "../core/loading.js";
import { go } from "../core/route.js";
import { session } from "../core/session.js";
import { signOut } from "../core/sign-in.js";
import { useSignal } from "../core/signal.js";
import { theme } from "../core/theme.js";
import { html, useState } from "../core/ui.js";
import { date, plural } from "../core/words.js";
import { CurrentPassword, NameForm, PasswordForm } from "../parts/account-forms.js";
import { saveJson } from "../parts/download.js";
import { Action, Field, Form, Select } from "../parts/forms.js";
import { KeepAccount } from "../parts/keep-account.js";
import { List, Pending } from "../parts/lists.js";
import { NoticeChoices, chosenNotices } from "../parts/notice-choices.js";
import { Install, PushSwitch } from "../parts/push.js";
import { QuietHoursForm } from "../parts/quiet-hours.js";

const THEMES = [["device", "Match my device"], ["light", "Light"], ["dark", "Dark"]];

const Section = ({ title, children }) => html`<section class="card"><h2>${title}</h2>${children}</section>`;

function leave() {
  go("/");
  return signOut();
}

function Notifications({ me, reload }) {
  const [typed, setTyped] = useState(null);
  const changing = me.kind !== "guest" && typed !== null && typed !== (me.email ?? "");
  async function save(fields) {
    await api.patch("/me", { email: fields.email || null, ...chosenNotices(fields), current_password: fields.current_password || undefined });
    await reload();
    return "Saved.";
  }
  const resend = () => api.post("/me/email-confirmations").then(() => "Sent.");
  return html`<${Section} title="Notifications">
    <${Form} onSubmit=${save} submit="Save notifications" look="">
      <${Field} label="Email" name="email" type="email" autocomplete="email" value=${me.email ?? ""}
        onInput=${(event) => setTyped(event.target.value)}
        hint=${me.email && (me.email_confirmed ? "Confirmed." : "Not confirmed yet: open the link that was mailed to you.")} />
      ${changing && html`<${CurrentPassword} label="Password, to confirm" name="current_password" required=${false}
        hint="Without it, your old address is told, and the new one can reset no password for a week." />`}
      ${me.email_resets_from && html`<p class="muted">This address can reset your password from ${date(me.email_resets_from)}.</p>`}
      <${NoticeChoices} me=${me} />
    <//>
    ${me.email && !me.email_confirmed && html`<${Form} onSubmit=${resend} submit="Send the link again" look="link" />`}
  <//>`;
}

function Vacation() {
  const source = useLoad(() => api.get("/me/vacation")), vacation = source.data;
  const start = (fields) => api.put("/me/vacation", fields).then(source.reload);
  const days = Math.round(vacation?.days_left * 10) / 10;
  const takeAll = () => start({ until: new Date(now() + vacation.days_left * 86_400_000).toISOString() });
  return html`<${Section} title="Vacation">${!vacation ? html`<${Pending} source=${source} />` : html`
    <p class="muted">Pauses your clock only in games that allow vacations and have turns of 12 hours or more.
      ${" "}In other games it keeps running. You have ${plural(days, "day")} left this year.</p>
    <p role="status">${vacation.away_until && `You are away until ${date(vacation.away_until)}.`}</p>
    ${vacation.away_until
      ? html`<${Action} run=${() => api.delete("/me/vacation").then(source.reload)}>I am back<//>`
      : html`${days >= 1 && html`<${Form} onSubmit=${start} submit="Start vacation" look="" layout="inline">
          <${Field} label="Days away" name="days" type="number" min="1" required />
        <//>`}
        ${days > 0 && html`<${Action} run=${takeAll}>Take all the days left<//>`}`}`}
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

export function Settings() {
  const account = useLoad(() => api.get("/me")), me = account.data, look = useSignal(theme);
  const guest = (me ?? session.get()?.player)?.kind === "guest";
  const heading = html`<div class="row spread"><h1>Settings</h1>
    <${Action} run=${leave} ask=${guest && "A guest cannot sign in again, so your games will be lost to you. Sign out?"}>Sign out<//>
  </div>`;
  if (!me) return html`<div class="narrow">${heading}<${Pending} source=${account} /></div>`;
  return html`<div class="narrow">
    ${heading}
    <p>Signed in as <bdi>${me.username}</bdi>. <a href=${`#/players/${me.id}`}>See your profile</a></p>
    <${KeepAccount} here />
    <${Section} title=${guest ? "Keep this account" : "Password"}><${PasswordForm} me=${me} reload=${account.reload} /><//>
    ${!guest && html`<${Section} title="Name"><${NameForm} me=${me} reload=${account.reload} /><//>`}
    <${Section} title="This device"><${PushSwitch} /><${Install} /><//>
    <${Notifications} me=${me} reload=${account.reload} />
    <${Section} title="Quiet hours"><${QuietHoursForm} me=${me} reload=${account.reload} /><//>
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
        <${Form} onSubmit=${(fields) => api.delete("/me", fields).then(leave)} submit="Close it for good" look="danger">
          <p>This resigns your games and erases your name, messages and rating. It cannot be undone.</p>
          ${!guest && html`<${CurrentPassword} label="Your password" name="password" />`}
        <//>
      </details>
    <//>
  </div>`;
}
