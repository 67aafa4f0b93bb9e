// Hooks that fetch, and that run an action while keeping track of its progress.
import { api, nextPath } from "./api.js";
import { t } from "./language.js";
import { news } from "./stream.js";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "./ui.js";

const RETRY_MS = 4000;

/** Runs one at a time. Calls made during a run share the next one, and resolve when it ends. */
export function oneAtATime(work) {
  let latest = Promise.resolve(), queued = null;
  return () => {
    queued ??= latest = latest.then(() => {
      queued = null;
      return work();
    });
    return queued;
  };
}

/** `load` is given its last result. `stale(name, data)` says which news calls for loading again. */
export function useLoad(load, inputs = [], stale = null) {
  const [, redraw] = useState(0);
  const state = useMemo(() => {
    const fresh = { data: null, error: null };
    fresh.reload = oneAtATime(async () => {
      try {
        Object.assign(fresh, { data: await load(fresh.data), error: null });
      } catch (error) {
        if (error.code === "offline") error.message = t("You are offline. This will load when you are back online.");
        fresh.error = error;
      }
      redraw((count) => count + 1);
    });
    return fresh;
  }, inputs);
  useLayoutEffect(() => {
    state.reload();
    return news.watch(({ name, data }) => {
      if (stale && (name === "check" || stale(name, data))) state.reload();
    });
  }, [state]);
  useLayoutEffect(() => {
    if (state.error?.status !== 0) return undefined;
    const timer = setTimeout(state.reload, RETRY_MS);
    addEventListener("online", state.reload);
    return () => {
      clearTimeout(timer);
      removeEventListener("online", state.reload);
    };
  }, [state, state.error]);
  return state;
}

/** A list that grows a page at a time. `more` is null on the last page. */
export function usePages(path, query = {}, stale = null) {
  const wanted = useRef(1);
  const list = useLoad(async () => {
    let page = await api.get(path, query);
    const rows = [...page.results];
    for (let count = 1; count < wanted.current && page.next; count++) {
      page = await api.get(nextPath(page));
      rows.push(...page.results);
    }
    return { rows, ended: !page.next };
  }, [path, JSON.stringify(query)], stale);
  const more = () => {
    wanted.current++;
    return list.reload();
  };
  return { ...list, data: list.data?.rows, more: list.data?.ended === false ? more : null };
}

/** After a success it stays busy for `restMs`, or until `wake`, so that a late second tap does nothing. */
export function useAction(restMs = 0) {
  const [state, setState] = useState({ busy: false });
  const running = useRef(false), resting = useRef(null);
  function wake() {
    if (!resting.current) return;
    clearTimeout(resting.current);
    resting.current = null;
    setState((last) => ({ ...last, busy: false }));
  }
  async function run(work) {
    if (running.current || resting.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      setState({ busy: restMs > 0, result: await work() });
      if (restMs) resting.current = setTimeout(wake, restMs);
    } catch (error) {
      setState({ busy: false, error });
    }
    running.current = false;
  }
  return { ...state, run, wake };
}

export function useEvery(ms, tick) {
  const latest = useRef();
  latest.current = tick;
  useEffect(() => {
    const timer = setInterval(() => latest.current(), ms);
    return () => clearInterval(timer);
  }, [ms]);
}
