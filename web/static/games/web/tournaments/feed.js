// One tournament kept up to date, at a pace that its size allows.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { connected, follow } from "../core/stream.js";
import { useEffect, useMemo, useRef, useState } from "../core/ui.js";

const EVENTS = ["tournament", "entrants", "table_ended"];
const LEAST_GAP_MS = 1000, MOST_GAP_MS = 60_000;
// Every entrant may have the page open, so the gap grows with them and the server's load does not.
const GAP_MS_AN_ENTRANT = 100;

/** A link pasted from a message often drags punctuation along. */
export const codeIn = (query) => query.get("code")?.match(/\w+/)?.[0];

/** `ask` leads to one `work`, shared by all who ask meanwhile, and a gap or more after the last. */
function spaced(gap, work) {
  let timer = null, last = -Infinity;
  function run() {
    timer = null;
    last = performance.now();
    work();
  }
  return {
    ask() {
      // Every page hears the same news at the same moment, and must not answer it together.
      timer ??= setTimeout(run, Math.max(0, last + gap() - performance.now()) + (Math.random() * gap()) / 4);
    },
    stop: () => clearTimeout(timer),
  };
}

/**
 * `view` follows the stream at once. `beat` changes when it is time to fetch standings and tables
 * again, and `beat.view` is the view as of then. `eager` is for the few screens that a room relies on.
 */
export function useTournament(id, code, { eager = false } = {}) {
  const [, redraw] = useState(0), path = `/tournaments/${id}`;
  const held = useMemo(() => ({ view: null, beat: null, heard: 0 }), [id]);
  const loaded = useLoad(async () => {
    const before = held.heard, view = await api.get(path, { invite_code: code });
    if (held.heard === before) held.view = view;
    held.beat = { view: held.view };
  }, [id, code]);
  const lost = loaded.error?.status === 404;

  const pace = useMemo(() => spaced(() => {
    const crowd = eager || held.view?.you?.organiser ? 0 : held.view?.entrants ?? 0;
    return Math.min(MOST_GAP_MS, Math.max(LEAST_GAP_MS, crowd * GAP_MS_AN_ENTRANT));
  }, loaded.reload), [loaded]);
  useEffect(() => pace.stop, [pace]);

  function hear(name, data) {
    if (name === "tournament") {
      held.heard++;
      held.view = data;
    } else if (name === "entrants") {
      held.view = { ...held.view, entrants: data.entrants };
    }
    redraw((count) => count + 1);
    if (!document.hidden) pace.ask();
  }
  const following = Boolean(held.view) && !held.view.ended_at && !lost;
  useEffect(() => {
    if (!following) return undefined;
    const unfollow = follow(`${path}/stream`, () => ({ invite_code: code }), EVENTS, hear);
    // The stream of someone who was removed just ends, and only a fetch says why.
    const unwatch = connected.watch((online) => !online && navigator.onLine && pace.ask());
    return () => {
      unwatch();
      unfollow();
    };
  }, [following, pace]);
  // Once it is over there is no stream to prompt another try.
  useEffect(() => {
    if (loaded.error?.unanswered) pace.ask();
  }, [loaded.error]);

  /** Refetches after a refusal too, since that often means that the tournament has moved on. */
  const act = (method, part, ...rest) => api[method](path + part, ...rest).finally(loaded.reload);
  return { id, code, view: held.view, beat: held.beat, error: loaded.error, reload: loaded.reload, refresh: pace.ask, lost, act };
}

/** A part of a tournament, fetched again on each beat. The last answer stays up until the next is in. */
export function usePart(event, part, query) {
  const latest = useRef(), asked = JSON.stringify(query);
  latest.current = { event, query };
  const source = useLoad(async () => {
    const { event: { id, code, beat }, query: wanted } = latest.current;
    const { results, next } = await api.get(`/tournaments/${id}${part}`, { invite_code: code, ...wanted });
    return { results, next, query: wanted, view: beat.view };
  }, [event.id, part]);
  const first = useRef(true);
  useEffect(() => {
    if (!first.current) source.reload();
    first.current = false;
  }, [event.beat, asked]);
  return source;
}
