// The account: password, notices, quiet hours, vacation, access, blocks, data and signing out.
import { api, nextPath, now } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { go } from "../core/route.js";
import { sendsMail } from "../core/server.js";
import { session } from "../core/session.js";
import { signOut } from "../core/sign-in.js";
import { useSignal } from "../core/signal.js";
import { theme } from "../core/theme.js";
import { html, useState } from "../core/ui.js";
import { date, plural } from "../core/words.js";
import { Access } from "../parts/access.js";
import { CurrentPassword, NameForm, PasswordForm } from "../parts/account-forms.js";
import { WhomToAsk } from "../parts/contact.js";
import { saveJson } from "../parts/download.js";
import { Action, Field, Form, Select } from "../parts/forms.js";
import { KeepAccount } from "../parts/keep-account.js";
import { Pending } from "../parts/lists.js";
import { NoticeChoices } from "../parts/notice-choices.js";
import { accountClosed } from "../parts/parting.js";
import { Install, PushSwitch } from "../parts/push.js";
import { QuietHoursForm } from "../parts/quiet-hours.js";
import { Removable } from "../parts/removable.js";
import { UnpausedGames } from "../parts/vacation-games.js";

const THEMES = [["device", "Match my device"], ["light", "Light"], ["dark", "Dark"]];

const Section = ({ title, children }) => html`<section class="card"><h2>${title}</h2>${children}</section>`;

function leave() {
  go("/");
  return signOut();
}

async function closeAccount(fields) {
  await api.delete("/me", fields);
  accountClosed.set(true);
  await leave();
}

function AddressFields({ me }) {
  const [typed, setTyped] = useState(null);
  const changing = me.kind !== "guest" && typed !== null && typed !== (me.email ?? "");
  return html`
    <${Field} label="Email" name="email" type="email" autocomplete="email" value=${me.email ?? ""}
      onInput=${(event) => setTyped(event.target.value)}
      hint=${me.email && (me.email_confirmed ? "Confirmed." : "Not confirmed yet. Open the link in the confirmation mail, or ask for a new one below.")} />
    ${changing && html`<${CurrentPassword} label="Password, to confirm" name="current_password" required=${false}
      hint="Without it, the new address can reset no password for a week." />`}
    ${me.email_resets_from && html`<p class="muted">This address can reset no password until ${date(me.email_resets_from)}.
      ${" "}If you need a reset before then, ask <${WhomToAsk} />.</p>`}`;
}

function Notifications({ me, reload }) {
  const [changes, setChanges] = useState({});
  // Only what was changed here is sent, since the rest may have been changed elsewhere meanwhile.
  async function save(fields) {
    const address = sendsMail && fields.email !== (me.email ?? "") && { email: fields.email || null, current_password: fields.current_password || undefined };
    await api.patch("/me", { ...address, ...changes });
    await reload();
    setChanges((latest) => (latest === changes ? {} : latest));
    return "Saved.";
  }
  // The address may have been confirmed or changed since this screen was loaded.
  async function resend() {
    await api.post("/me/email-confirmations");
    const { email, email_confirmed: confirmed } = await api.get("/me");
    await reload();
    return !confirmed && `A new link is on its way to ${email}.`;
  }
  return html`<${Section} title="Notifications">
    <${Form} onSubmit=${save} submit="Save notifications" look="">
      ${sendsMail
        ? html`<${AddressFields} key=${me.email} me=${me} />`
        : html`<p class="muted">This server sends no mail. If you forget your password, ask <${WhomToAsk} /> for a link to set a new one.</p>`}
      <${NoticeChoices} me=${me} changes=${changes} onChange=${setChanges} />
    <//>
    ${sendsMail && me.email && !me.email_confirmed && html`<${Form} onSubmit=${resend} submit="Send the link again" look="link" />`}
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
    <${UnpausedGames} />
    <p role="status">${vacation.away_until && `You are away until ${date(vacation.away_until)}.`}</p>
    ${vacation.away_until
      ? html`<${Action} run=${() => api.delete("/me/vacation").then(source.reload)}>I am back<//>`
      : html`${days >= 1 && html`<${Form} onSubmit=${start} submit="Start vacation" look="" layout="inline">
          <${Field} label="Days away" name="days" inputmode="numeric" autocomplete="off" required />
        <//>`}
        ${days > 0 && html`<${Action} run=${takeAll}>Take all the days left<//>`}`}`}
  <//>`;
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
    <${Section} title="Access to your account"><${Access} me=${me} reload=${account.reload} /><//>
    <${Section} title="Blocked players">
      <${Removable} path="/me/blocks" verb="Unblock" empty="Nobody. Block a player from their profile." name=${(player) => player.username} />
    <//>
    <${Section} title="Your data">
      <${Action} run=${downloadData}>Download my data<//>
      <details><summary>Close my account</summary>
        <${Form} onSubmit=${closeAccount} submit="Close it for good" look="danger">
          <p>This resigns your games and erases your name, messages and rating. It cannot be undone.</p>
          ${!guest && html`<${CurrentPassword} label="Your password" name="password" />`}
        <//>
      </details>
    <//>
  </div>`;
}
