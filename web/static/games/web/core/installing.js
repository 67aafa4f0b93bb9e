// Whether the app is installed, and the browser's offer to install it.
import { signal } from "./signal.js";

export const installed = () => navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;
// An iPad calls itself a Mac.
export const onIos = () => /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** Null unless the browser is ready to install. It is kept for Settings, so that nothing pops up on arrival. */
export const installOffer = signal(null);

export async function install() {
  const offer = installOffer.get();
  installOffer.set(null);
  await offer.prompt();
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer.set(event);
});
addEventListener("appinstalled", () => installOffer.set(null));
