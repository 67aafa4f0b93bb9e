// Screens whose scripts are fetched when they are first shown.
import { Pending } from "../parts/lists.js";
import { Refusal } from "./api.js";
import { t } from "./language.js";
import { useLoad } from "./loading.js";
import { html } from "./ui.js";

function unreached() {
  const detail = t("The server cannot be reached. Check your connection and try again.");
  throw new Refusal(0, { code: navigator.onLine ? undefined : "offline", detail });
}

/** Stands in for the component `name` of the module that `load` imports. */
export function later(load, name) {
  let Loaded;
  return (props) => {
    const source = useLoad(async () => (Loaded ??= (await load().catch(unreached))[name]));
    return Loaded ? html`<${Loaded} ...${props} />` : html`<${Pending} source=${source} />`;
  };
}
