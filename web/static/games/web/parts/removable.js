// A list from the API, with a button on each row that deletes it.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { usePages } from "../core/loading.js";
import { html, useLayoutEffect, useRef } from "../core/ui.js";
import { Action } from "./forms.js";
import { List } from "./lists.js";

// A button's text, and its fuller name for screen readers.
export const REMOVE = { text: t("Remove"), label: (name) => t("Remove {name}", { name }) };
export const REVOKE = { text: t("Revoke"), label: (name) => t("Revoke {name}", { name }) };
export const UNBLOCK = { text: t("Unblock"), label: (name) => t("Unblock {name}", { name }) };

export const RemovableRow = ({ name, detail, button, remove }) => html`<li class="row">
  <span class="grow"><bdi>${name}</bdi><small>${detail}</small></span>
  ${remove && html`<${Action} label=${button.label(name)} run=${remove}>${button.text}<//>`}
</li>`;

/** The list loads again whenever `revision` changes. A row that is `fixed` has no button. */
export function Removable({ path, empty, button, name, detail, fixed, remove, revision, onRemoved }) {
  const source = usePages(path), loaded = useRef(revision);
  useLayoutEffect(() => {
    if (revision !== loaded.current) source.reload();
    loaded.current = revision;
  }, [revision]);
  const byApi = (item) => api.delete(`${path}/${item.id}`);
  const run = (item) => (remove?.(item) ?? byApi(item)).finally(onRemoved ?? source.reload);
  const row = (item) => html`<${RemovableRow} key=${item.id} name=${name(item)} detail=${detail?.(item)}
    button=${button} remove=${!fixed?.(item) && (() => run(item))} />`;
  return html`<${List} source=${source} row=${row} empty=${empty} />`;
}
