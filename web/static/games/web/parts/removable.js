// A list from the API, with a button on each row that deletes it.
import { api } from "../core/api.js";
import { usePages } from "../core/loading.js";
import { html, useLayoutEffect, useRef } from "../core/ui.js";
import { Action } from "./forms.js";
import { List } from "./lists.js";

export const RemovableRow = ({ name, detail, verb, remove }) => html`<li class="row">
  <span class="grow"><bdi>${name}</bdi><small>${detail}</small></span>
  ${remove && html`<${Action} label=${`${verb} ${name}`} run=${remove}>${verb}<//>`}
</li>`;

/** The list loads again whenever `revision` changes. A row that is `fixed` has no button. */
export function Removable({ path, empty, verb, name, detail, fixed, remove, revision, onRemoved }) {
  const source = usePages(path), loaded = useRef(revision);
  useLayoutEffect(() => {
    if (revision !== loaded.current) source.reload();
    loaded.current = revision;
  }, [revision]);
  const byApi = (item) => api.delete(`${path}/${item.id}`);
  const run = (item) => (remove?.(item) ?? byApi(item)).finally(onRemoved ?? source.reload);
  const row = (item) => html`<${RemovableRow} key=${item.id} name=${name(item)} detail=${detail?.(item)}
    verb=${verb} remove=${!fixed?.(item) && (() => run(item))} />`;
  return html`<${List} source=${source} row=${row} empty=${empty} />`;
}
