// Turning push on: the offer made at a slow table, the switch in Settings, and why it may not be possible.
import { install, installOffer, installed, onIos } from "../core/installing.js";
import { t } from "../core/language.js";
import { decline, declined, pushProblem, pushState, turnOff, turnOn } from "../core/push.js";
import { session } from "../core/session.js";
import { useSignal } from "../core/signal.js";
import { html, useState } from "../core/ui.js";
import { Action } from "./forms.js";

const OBSTACLES = {
  insecure: t("There are no notifications here, because browsers allow them only over HTTPS and this page came over plain HTTP. Whoever runs the server can change that."),
  uninstalled: t("On an iPhone or iPad, notifications need the app installed first. Tap Share, then “Add to Home Screen”. Open it from there, and turn them on in its Settings."),
  unsupported: t("This browser has no push notifications, or has none in a private window."),
  denied: t("Notifications are blocked for this site, so it cannot ask again. Allow them in the browser's site settings, beside the address, or for an installed app in the device's settings."),
};

function Obstacle({ state }) {
  if (state === "failing") return html`<p role="status">${t("Push is not working on this device.")} ${pushProblem()}</p>`;
  const guest = session.get()?.player.kind === "guest";
  return html`<p role="status">${OBSTACLES[state]}
    ${state === "uninstalled" && guest && ` ${t("Set a password before you do, as the app may ask you to sign in.")}`}</p>`;
}

export function PushOffer() {
  const state = useSignal(pushState), [asked, setAsked] = useState(false);
  if (state === "on" || declined()) return null;
  // One who blocked them long ago, or can do nothing about it, is told only in Settings.
  if (state === "unsupported" || (state === "denied" && !asked)) return null;
  function ask() {
    setAsked(true);
    return turnOn();
  }
  return html`<aside class="card push-offer" aria-label=${t("Notifications")}>
    ${state === "off"
      ? html`<p><strong>${t("No need to wait here.")}</strong> ${t("This device can tell you when it is your turn.")}</p>`
      : html`<${Obstacle} state=${state} />`}
    <div class="row">
      ${state === "off" && html`<${Action} look="primary" run=${ask}>${t("Notify me")}<//>`}
      <button type="button" onClick=${decline}>${state === "off" ? t("Not now") : t("Got it")}</button>
    </div>
  </aside>`;
}

export function PushSwitch() {
  const state = useSignal(pushState), on = state === "on";
  if (state in OBSTACLES) return html`<${Obstacle} state=${state} />`;
  if (state === "failing") return html`<${Obstacle} state=${state} /><${Action} run=${turnOff}>${t("Turn off push")}<//>`;
  return html`<p role="status">${on ? t("Push is on for this device, until you sign out.") : t("Push is off for this device.")}</p>
    <${Action} look=${on ? "" : "primary"} run=${on ? turnOff : turnOn}>${on ? t("Turn off push") : t("Turn on push")}<//>`;
}

export function Install() {
  const offer = useSignal(installOffer);
  if (installed() || onIos() || !isSecureContext) return null;
  return html`<p class="muted">${t("As an app, the game gets its own icon, with a count of the turns that wait for you.")}
      ${!offer && ` ${t("If this browser can install it, its menu says “Install” or “Add to Home Screen”.")}`}</p>
    ${offer && html`<${Action} run=${install}>${t("Install the app")}<//>`}`;
}
