// The address after the #, as a path and a query.
import { withQuery } from "./api.js";
import { signal } from "./signal.js";

function read() {
  const [path, query] = location.hash.slice(1).split("?");
  return { path: path.replace(/\/+$/, "") || "/", query: new URLSearchParams(query) };
}

export const route = signal(read());
addEventListener("hashchange", () => route.set(read()));

export function go(path) {
  location.hash = path;
}

/** Keeps a screen's choices in its address, where Back and a reload find them, with no new step in the history. */
export function setQuery(query) {
  history.replaceState(null, "", `#${withQuery(route.get().path, query)}`);
  route.set(read());
}

export function gamePath(id, code, part = "") {
  return `/games/${id}${part}${code ? `?code=${encodeURIComponent(code)}` : ""}`;
}

export const tournamentPath = (id, code, part = "") => withQuery(`/tournaments/${id}${part}`, { code });
