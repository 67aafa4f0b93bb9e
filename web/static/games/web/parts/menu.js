// The header's links. As many as fit stand in its one row, and the Menu button lists them all.
import { t, tc } from "../core/language.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../core/ui.js";

/** The stylesheet allows for English. Longer words leave room for fewer links. */
function dropWhatOverflows(nav) {
  const shortcuts = [...nav.querySelectorAll(".shortcuts a")];
  const overflows = () => nav.querySelector(".shortcuts").scrollWidth > nav.querySelector(".shortcuts").clientWidth;
  for (const each of shortcuts) each.hidden = false;
  while (shortcuts.length && overflows()) shortcuts.pop().hidden = true;
}

export function Menu({ links, path, children }) {
  const [open, setOpen] = useState(false), button = useRef(), nav = useRef();
  useLayoutEffect(() => dropWhatOverflows(nav.current));
  useEffect(() => {
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => dropWhatOverflows(nav.current)));
    sizes.observe(nav.current);
    return () => sizes.disconnect();
  }, []);
  useEffect(() => {
    if (!open) return;
    const closeOnClick = ({ target }) => target === button.current || setOpen(false);
    function closeOnEscape({ key }) {
      if (key !== "Escape") return;
      setOpen(false);
      button.current.focus();
    }
    const listening = new AbortController(), { signal } = listening;
    addEventListener("click", closeOnClick, { signal });
    addEventListener("keydown", closeOnEscape, { signal });
    addEventListener("hashchange", () => setOpen(false), { signal });
    return () => listening.abort();
  }, [open]);

  const link = ([to, text]) => html`<a href=${`#${to}`} aria-current=${to === path ? "page" : undefined}>${text}</a>`;
  return html`<nav ref=${nav} aria-label=${tc("navigation", "Main")}>
    <div class="shortcuts">${links.map(link)}</div>
    ${children}
    <button class="menu-button" ref=${button} aria-expanded=${open} onClick=${() => setOpen(!open)}>${t("Menu")}</button>
    ${open && html`<div class="menu">${links.map(link)}</div>`}
  </nav>`;
}
