// The address after the #, as a path and a query.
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

export function gamePath(id, code, part = "") {
  return `/games/${id}${part}${code ? `?code=${encodeURIComponent(code)}` : ""}`;
}
