// All that can act for the account or hear about it, each with a way to remove it.
import { api } from "../core/api.js";
import { listOf, t, tc } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { pushState, turnOff } from "../core/push.js";
import { useSignal } from "../core/signal.js";
import { html, useMemo, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { REMOVE, REVOKE, Removable, RemovableRow } from "./removable.js";

const PUSH = "/me/push-subscriptions";

const tokenName = ({ current, name }) => (current ? t("This browser") : name || t("Unnamed sign-in"));
const SCOPES = { read: tc("scope", "read"), play: tc("scope", "play"), account: tc("scope", "account") };
const allowed = ({ scopes }) => t("Allowed: {scopes}", { scopes: listOf(scopes.map((scope) => SCOPES[scope] ?? scope)) });
const since = ({ created_at: at }) => t("Since {date}.", { date: date(at) });
const lastUsed = ({ last_used_at: at }) => (at ? t("Last used about {date}.", { date: date(at) }) : t("Never used."));
const lastHeard = ({ last_delivered_at: at }) => (at ? t("Last told {date}.", { date: date(at) }) : t("Told nothing yet."));
const tokenDetail = (token) => `${since(token)} ${lastUsed(token)} ${allowed(token)}`;

function webhookDetail(hook) {
  const added = t("Added {date}.", { date: date(hook.created_at) });
  return `${added} ${hook.disabled_at ? t("Turned off for now.") : lastHeard(hook)}`;
}

function pushDetail(each) {
  const state = `${since(each)} ${each.problem ?? lastHeard(each)}`;
  return each.current ? state : `${state} ${t("It can subscribe again while it is signed in.")}`;
}

function CutOffApps({ me }) {
  const apps = useLoad(() => api.all("/apps"), [me]).data ?? [];
  return apps.filter((app) => app.needs_secret).map((app) => html`<p class="trouble" key=${app.id}>
    ${t("Your service app {app} is cut off until you give it a new secret.", { app: html`<bdi>${app.name}</bdi>` })}
    ${" "}<a href="/account/apps">${t("Make a new secret")}</a></p>`);
}

export function Access({ me, reload }) {
  const [removals, setRemovals] = useState(0), push = useSignal(pushState);
  // One removal can take others with it, as an app does its webhooks. So can a new password.
  const shared = {
    revision: useMemo(() => Symbol(), [removals, me, push]),
    onRemoved: () => setRemovals((count) => count + 1),
  };
  // This browser would subscribe again by itself, unless it is told to stop.
  const stopPush = ({ id, current }) => (current && ["on", "failing"].includes(push) ? turnOff() : api.delete(`${PUSH}/${id}`));
  return html`
    <h3>${t("Browsers and tokens")}</h3>
    <${Removable} ...${shared} path="/tokens" button=${REVOKE} name=${tokenName} detail=${tokenDetail} fixed=${(token) => token.current} />
    <h3>${t("Connected apps")}</h3>
    <${Removable} ...${shared} path="/me/apps" button=${REVOKE} empty=${t("No app can use your account.")}
      name=${(app) => app.name} detail=${allowed} />
    <${CutOffApps} me=${me} />
    <p><a href="/account/apps">${t("Register an app of your own")}</a></p>
    <h3>${t("Webhooks")}</h3>
    <${Removable} ...${shared} path="/me/webhooks" button=${REMOVE} empty=${t("No webhook hears of your games.")}
      name=${(hook) => hook.url} detail=${webhookDetail} />
    <h3>${t("Push subscriptions")}</h3>
    <${Removable} ...${shared} path=${PUSH} button=${REMOVE} empty=${t("No device is subscribed.")} remove=${stopPush}
      name=${(each) => (each.current ? t("This device") : t("A device, through {service}", { service: new URL(each.endpoint).hostname }))}
      detail=${pushDetail} />
    <h3>${t("Address")}</h3>
    ${me.email
      ? html`<ul class="rows"><${RemovableRow} name=${me.email} detail=${me.email_confirmed ? t("Confirmed.") : t("Not confirmed.")}
          button=${REMOVE} remove=${() => api.patch("/me", { email: null }).then(reload)} /></ul>`
      : html`<p class="muted">${t("The account has no address.")}</p>`}`;
}
