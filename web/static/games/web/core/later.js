// Screens whose scripts are fetched when they are first shown.
import { Pending } from "../parts/lists.js";
import { Refusal } from "./api.js";
import { t } from "./language.js";
import { useLoad } from "./loading.js";
import { html } from "./ui.js";

function explain(error) {
  if (error.upgraded) {
    location.reload();
    return new Promise(() => {});
  }
  if (!error.unreached) {
    reportError(error);
    throw error;
  }
  const detail = t("The server cannot be reached. Check your connection and try again.");
  throw new Refusal(0, { code: navigator.onLine ? undefined : "offline", detail });
}

/** Stands in for the component `name` of the module that `load` imports. */
export function later(load, name) {
  let Loaded;
  return (props) => {
    const source = useLoad(async () => (Loaded ??= (await load().catch(explain))[name]));
    return Loaded ? html`<${Loaded} ...${props} />` : html`<${Pending} source=${source} />`;
  };
}

/** Fetches ahead of need. A failure is left for the screen that needs it to report. */
export const fetchAhead = (load) => void load().catch(() => {});
