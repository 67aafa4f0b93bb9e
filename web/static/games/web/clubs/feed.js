// A club or a season, and its lists, kept up to date.
import { api } from "../core/api.js";
import { useLoad, usePages } from "../core/loading.js";
import { signal, useSignal } from "../core/signal.js";
import { follow } from "../core/stream.js";
import { useEffect, useRef } from "../core/ui.js";

// A signal, since a newcomer's joining outlasts the screen on which they were signed out.
const changes = signal(0);

/** Refetches what is on screen, after a refusal too, since that often means that things have moved on. */
export const change = (request) => request.finally(() => changes.set(changes.get() + 1));

function useFresh(source, ...inputs) {
  const latest = [useSignal(changes), ...inputs], first = useRef(true);
  useEffect(() => {
    if (!first.current) source.reload();
    first.current = false;
  }, latest);
  return source;
}

function subject(path, { data, error, reload }) {
  const act = (method, part, ...rest) => change(api[method](path + part, ...rest));
  const lost = error?.status === 404;
  return { path, view: lost ? null : data, lost, error, reload, act };
}

/** With any `stale`, a source also loads again at each of the stream's regular checks. */
const atChecks = () => false;

export function useClub(id, code) {
  const path = `/clubs/${id}`;
  const club = subject(path, useFresh(useLoad(() => api.get(path, { invite_code: code }), [path, code], atChecks)));
  const role = club.view?.you?.role;
  return { ...club, id, code, role, runs: role === "owner" || role === "organiser" };
}

/** A list that changes only when people come, go or ask to come. */
export const usePeople = ({ path, view }, part, query) => useFresh(usePages(path + part, query), view.members, view.requests);

/** A list that changes with play. */
export const usePlay = (path, query) => useFresh(usePages(path, query, (name) => name === "tournament_changed"));

/** `view` is a new object whenever the table may have changed. */
export function useSeason(id) {
  const path = `/seasons/${id}`, season = subject(path, useFresh(useLoad(() => api.get(path), [path])));
  const live = Boolean(season.view) && !season.view.ended_at;
  useEffect(() => (live ? follow(`${path}/stream`, () => ({}), ["season"], () => document.hidden || season.reload()) : undefined), [live]);
  return { ...season, id, runs: Boolean(season.view?.you?.organiser) };
}

export const useStandings = (view, query) => useFresh(usePages(`/seasons/${view.id}/standings`, query), view);

/** A view as it first came. A form's edits are told from that, so that another organiser's stand. */
export function useFirst(view) {
  const first = useRef();
  first.current ??= view;
  return first.current;
}
