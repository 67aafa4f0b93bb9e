// Moving through a long list a page at a time.
import { t, tc } from "../core/language.js";
import { route, setQuery } from "../core/route.js";
import { html } from "../core/ui.js";
import { Select } from "../parts/forms.js";

/** A number from 1 to `most` that is kept in the address, so that Back returns to the same place. */
export function kept(name, most, usual = 1) {
  const { query } = route.get(), asked = Number.parseInt(query.get(name), 10);
  return asked >= 1 ? Math.max(1, Math.min(asked, most)) : usual;
}

export const keep = (choices) => setQuery({ ...Object.fromEntries(route.get().query), ...choices });

export function Pager({ label, previous, next, page, size, total, onTurn }) {
  const pages = Math.ceil(total / size);
  const options = Array.from({ length: pages }, (_, index) =>
    [index + 1, t("{first}–{last} of {total}", { first: index * size + 1, last: Math.min(total, (index + 1) * size), total })]);
  const step = (text, name, to) => {
    const there = to >= 1 && to <= pages;
    return html`<button aria-label=${name} aria-disabled=${!there} onClick=${() => there && onTurn(to)}>${text}</button>`;
  };
  return pages > 1 && html`<div class="inline pager">
    ${step(tc("page", "Previous"), previous, page - 1)}<${Select} label=${label} options=${options} value=${page} onPick=${onTurn} />
    ${step(tc("page", "Next"), next, page + 1)}
  </div>`;
}
