// All that can act for the account or hear about it, each with a way to remove it.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { pushState, turnOff } from "../core/push.js";
import { useSignal } from "../core/signal.js";
import { html, useMemo, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { Removable, RemovableRow } from "./removable.js";

const PUSH = "/me/push-subscriptions";

const tokenName = ({ current, name }) => (current ? "This browser" : name || "Unnamed sign-in");
const lastHeard = ({ last_delivered_at: at }) => (at ? `Last told ${date(at)}.` : "Told nothing yet.");

function tokenDetail({ created_at: made, last_used_at: used, scopes }) {
  return `Since ${date(made)}. ${used ? `Last used about ${date(used)}.` : "Never used."} Allowed: ${scopes.join(", ")}`;
}

function webhookDetail(hook) {
  return `Added ${date(hook.created_at)}. ${hook.disabled_at ? "Turned off for now." : lastHeard(hook)}`;
}

function CutOffApps({ me }) {
  const apps = useLoad(() => api.all("/apps"), [me]).data ?? [];
  return apps.filter((app) => app.needs_secret).map((app) => html`<p class="trouble" key=${app.id}>
    Your service app <bdi>${app.name}</bdi> is cut off until you <a href="/account/apps">give it a new secret</a>.</p>`);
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
    <h3>Browsers and tokens</h3>
    <${Removable} ...${shared} path="/tokens" verb="Revoke" name=${tokenName} detail=${tokenDetail} fixed=${(token) => token.current} />
    <h3>Connected apps</h3>
    <${Removable} ...${shared} path="/me/apps" verb="Revoke" empty="No app can use your account."
      name=${(app) => app.name} detail=${(app) => `Allowed: ${app.scopes.join(", ")}`} />
    <${CutOffApps} me=${me} />
    <p><a href="/account/apps">Register an app of your own</a></p>
    <h3>Webhooks</h3>
    <${Removable} ...${shared} path="/me/webhooks" verb="Remove" empty="No webhook hears of your games."
      name=${(hook) => hook.url} detail=${webhookDetail} />
    <h3>Push subscriptions</h3>
    <${Removable} ...${shared} path=${PUSH} verb="Remove" empty="No device is subscribed." remove=${stopPush}
      name=${(each) => (each.current ? "This device" : `A device, through ${new URL(each.endpoint).hostname}`)}
      detail=${(each) => `Since ${date(each.created_at)}. ${each.problem ?? lastHeard(each)}${each.current ? "" : " It can subscribe again while it is signed in."}`} />
    <h3>Address</h3>
    ${me.email
      ? html`<ul class="rows"><${RemovableRow} name=${me.email} detail=${me.email_confirmed ? "Confirmed." : "Not confirmed."}
          verb="Remove" remove=${() => api.patch("/me", { email: null }).then(reload)} /></ul>`
      : html`<p class="muted">The account has no address.</p>`}`;
}
