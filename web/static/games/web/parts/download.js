// Hands the player a file.
import { ROOT, Refusal } from "../core/api.js";
import { language, t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Trouble } from "./forms.js";

function save(name, file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const saveJson = (name, value) => save(name, new Blob([JSON.stringify(value, null, 2)], { type: "application/json" }));

async function saveFrom(path) {
  const token = session.get()?.token;
  const headers = { "Accept-Language": language, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(ROOT + path, { headers, cache: "no-store" }).catch(() => {
    throw new Refusal(0, { detail: t("The server cannot be reached. Check your connection and try again.") });
  });
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  save(response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1], await response.blob());
}

/** A link to one of the API's files. It is fetched with the player's token, which a plain link would not carry. */
export function DownloadLink({ path, children }) {
  const action = useAction();
  function download(event) {
    event.preventDefault();
    action.run(() => saveFrom(path));
  }
  return html`<a class="button" href=${ROOT + path} download onClick=${download}>${children}</a><${Trouble} error=${action.error} />`;
}
