// The account: password, notices, quiet hours, vacation, access, blocks, data and signing out.
import { api, nextPath, now } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { go } from "../core/route.js";
import { sendsMail } from "../core/server.js";
import { session } from "../core/session.js";
import { signOut } from "../core/sign-in.js";
import { useSignal } from "../core/signal.js";
import { theme } from "../core/theme.js";
import { html, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { Access } from "../parts/access.js";
import { CurrentPassword, NameForm, PasswordForm } from "../parts/account-forms.js";
import { whomToAsk } from "../parts/contact.js";
import { saveJson } from "../parts/download.js";
import { Action, Field, Form, Select } from "../parts/forms.js";
import { KeepAccount } from "../parts/keep-account.js";
import { LanguageSwitch } from "../parts/language-switch.js";
import { Pending } from "../parts/lists.js";
import { NoticeChoices } from "../parts/notice-choices.js";
import { accountClosed } from "../parts/parting.js";
import { Install, PushSwitch } from "../parts/push.js";
import { QuietHoursForm } from "../parts/quiet-hours.js";
import { Removable, UNBLOCK } from "../parts/removable.js";
import { UnpausedGames } from "../parts/vacation-games.js";

const THEMES = [["device", t("Match my device")], ["light", t("Light")], ["dark", t("Dark")]];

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
    <${Field} label=${t("Email")} name="email" type="email" autocomplete="email" value=${me.email ?? ""}
      onInput=${(event) => setTyped(event.target.value)}
      hint=${me.email && (me.email_confirmed ? t("Confirmed.") : t("Not confirmed yet. Open the link in the confirmation mail, or ask for a new one below."))} />
    ${changing && html`<${CurrentPassword} label=${t("Password, to confirm")} name="current_password" required=${false}
      hint=${t("Without it, the new address can reset no password for a week.")} />`}
    ${me.email_resets_from && html`<p class="muted">${t("This address can reset no password until {date}. If you need a reset before then, ask {operator}.", { date: date(me.email_resets_from), operator: whomToAsk() })}</p>`}`;
}

function Notifications({ me, reload }) {
  const [changes, setChanges] = useState({});
  // Only what was changed here is sent, since the rest may have been changed elsewhere meanwhile.
  async function save(fields) {
    const address = sendsMail && fields.email !== (me.email ?? "") && { email: fields.email || null, current_password: fields.current_password || undefined };
    await api.patch("/me", { ...address, ...changes });
    await reload();
    setChanges((latest) => (latest === changes ? {} : latest));
    return t("Saved.");
  }
  // The address may have been confirmed or changed since this screen was loaded.
  async function resend() {
    await api.post("/me/email-confirmations");
    const { email, email_confirmed: confirmed } = await api.get("/me");
    await reload();
    return !confirmed && t("A new link is on its way to {email}.", { email });
  }
  return html`<${Section} title=${t("Notifications")}>
    <${Form} onSubmit=${save} submit=${t("Save notifications")} look="">
      ${sendsMail
        ? html`<${AddressFields} key=${me.email} me=${me} />`
        : html`<p class="muted">${t("This server sends no mail. If you forget your password, ask {operator} for a link to set a new one.", { operator: whomToAsk() })}</p>`}
      <${NoticeChoices} me=${me} changes=${changes} onChange=${setChanges} />
    <//>
    ${sendsMail && me.email && !me.email_confirmed && html`<${Form} onSubmit=${resend} submit=${t("Send the link again")} look="link" />`}
  <//>`;
}

function Vacation() {
  const source = useLoad(() => api.get("/me/vacation")), vacation = source.data;
  const start = (fields) => api.put("/me/vacation", fields).then(source.reload);
  const days = Math.round(vacation?.days_left * 10) / 10;
  const takeAll = () => start({ until: new Date(now() + vacation.days_left * 86_400_000).toISOString() });
  return html`<${Section} title=${t("Vacation")}>${!vacation ? html`<${Pending} source=${source} />` : html`
    <p class="muted">${t("Pauses your clock only in games that allow vacations and have turns of 12 hours or more. In other games it keeps running.")}
      ${" "}${tn("You have {count} day left this year.", "You have {count} days left this year.", { count: days })}</p>
    <${UnpausedGames} />
    <p role="status">${vacation.away_until && t("You are away until {date}.", { date: date(vacation.away_until) })}</p>
    ${vacation.away_until
      ? html`<${Action} run=${() => api.delete("/me/vacation").then(source.reload)}>${t("I am back")}<//>`
      : html`${days >= 1 && html`<${Form} onSubmit=${start} submit=${t("Start vacation")} look="" layout="inline">
          <${Field} label=${t("Days away")} name="days" inputmode="numeric" autocomplete="off" required />
        <//>`}
        ${days > 0 && html`<${Action} run=${takeAll}>${t("Take all the days left")}<//>`}`}`}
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
  const heading = html`<div class="row spread"><h1>${t("Settings")}</h1>
    <${Action} run=${leave} yes=${t("Yes, sign out")} ask=${guest && t("A guest cannot sign in again, so your games will be lost to you. Sign out?")}>${t("Sign out")}<//>
  </div>`;
  if (!me) return html`<div class="narrow">${heading}<${Pending} source=${account} /></div>`;
  return html`<div class="narrow">
    ${heading}
    <p>${t("Signed in as {name}.", { name: html`<bdi>${me.username}</bdi>` })} <a href=${`#/players/${me.id}`}>${t("See your profile")}</a></p>
    <${KeepAccount} here />
    <${Section} title=${guest ? t("Keep this account") : t("Password")}><${PasswordForm} me=${me} reload=${account.reload} /><//>
    ${!guest && html`<${Section} title=${t("Name")}><${NameForm} me=${me} reload=${account.reload} /><//>`}
    <${Section} title=${t("This device")}><${PushSwitch} /><${Install} /><//>
    <${Notifications} me=${me} reload=${account.reload} />
    <${Section} title=${t("Quiet hours")}><${QuietHoursForm} me=${me} reload=${account.reload} /><//>
    <${Vacation} />
    <${Section} title=${t("Appearance")}><${LanguageSwitch} /><${Select} label=${t("Theme")} options=${THEMES} value=${look} onPick=${theme.set} /><//>
    <${Section} title=${t("Access to your account")}><${Access} me=${me} reload=${account.reload} /><//>
    <${Section} title=${t("Blocked players")}>
      <${Removable} path="/me/blocks" button=${UNBLOCK} empty=${t("Nobody. Block a player from their profile.")} name=${(player) => player.username} />
    <//>
    <${Section} title=${t("Your data")}>
      <${Action} run=${downloadData}>${t("Download my data")}<//>
      <details><summary>${t("Close my account")}</summary>
        <${Form} onSubmit=${closeAccount} submit=${t("Close it for good")} look="danger">
          <p>${t("This resigns your games and erases your name, messages and rating. It cannot be undone.")}</p>
          ${!guest && html`<${CurrentPassword} label=${t("Your password")} name="password" />`}
        <//>
      </details>
    <//>
  </div>`;
}
