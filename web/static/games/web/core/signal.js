// A value that components can watch.
import { useLayoutEffect, useState } from "./ui.js";

export function signal(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const watcher of [...watchers]) watcher(next);
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

export function useSignal(source) {
  const [, redraw] = useState(0);
  useLayoutEffect(() => source.watch(() => redraw((count) => count + 1)), [source]);
  return source.get();
}
