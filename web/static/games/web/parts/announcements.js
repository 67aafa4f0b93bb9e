// Tells of a match, an invitation, or a tournament's start or cancellation, on whichever screen is open.
import { api, now } from "../core/api.js";
import { t } from "../core/language.js";
import { gamePath, tournamentPath } from "../core/route.js";
import { news } from "../core/stream.js";
import { matched } from "../core/tickets.js";
import { classes, html, useLayoutEffect, useState } from "../core/ui.js";
import { YourTable, isLive } from "../tournaments/your-table.js";
import { Announcement } from "./announcement.js";

// An item is { key, words, to, action, shownAt }. The screens in `shownAt` say the same themselves, so opening one ends it.

const matchFound = (gameId) =>
  ({ key: `match ${gameId}`, words: t("A match is found, and the game has started."), to: gamePath(gameId), action: t("Play"), shownAt: [gamePath(gameId)] });

const tableInvitation = ({ game_id, inviter }) => ({
  key: `invitation ${game_id}`,
  words: t("{name} invites you to a game.", { name: html`<bdi>${inviter.username}</bdi>` }),
  to: gamePath(game_id),
  action: t("See it"),
  shownAt: ["/", gamePath(game_id)],
});

/** What to say of a tournament that has just changed, if anything. */
function tournamentNews(view, newlyInvited) {
  const { id, status, you } = view, page = tournamentPath(id), name = html`<bdi>${view.name}</bdi>`;
  const item = { key: `tournament ${id}`, to: page, action: t("See it"), shownAt: [page, `${page}/projector`] };
  if (newlyInvited) {
    const words = t("{name} invites you to {tournament}.", { name: html`<bdi>${view.organiser.username}</bdi>`, tournament: name });
    return { ...item, words, shownAt: [...item.shownAt, "/", "/tournaments"] };
  }
  if (!you?.entered && !you?.organiser) return null;
  if (status === "cancelled") return { ...item, words: t("{tournament} was cancelled.", { tournament: name }) };
  // YourTable takes the players of a live tournament to their tables.
  if (status !== "running" || (you.entered && isLive(view))) return null;
  const started = { ...item, words: t("{tournament} has started.", { tournament: name }) };
  if (!you.game_id) return started;
  return { ...started, to: gamePath(you.game_id), action: t("Play"), shownAt: [...item.shownAt, gamePath(you.game_id)] };
}

/** The stream repeats all that is current whenever it connects. What was so before the app opened is not news. */
async function alreadyKnown() {
  const lists = [api.all("/me/invitations"), api.all("/me/tournaments", { over: false })];
  const [invitations, tournaments] = await Promise.all(lists.map((list) => list.catch(() => [])));
  return {
    invitations: new Set(invitations.map(({ game_id }) => game_id)),
    tournaments: new Map(tournaments.map(({ id, status, you }) => [id, { status, invited: you.invited }])),
  };
}

/** Calls `add(item)` and `drop(key)` until the function that it returns is called. */
function listen(add, drop, rematchOffered) {
  const openedAt = now(), loading = alreadyKnown(), startedSince = new Set(), matches = new Set();

  function hearMatch(gameId) {
    if (!matches.has(gameId)) add(matchFound(gameId));
    matches.add(gameId);
  }

  async function hearTournament(known, { tournament_id: id, status, invited }) {
    const before = known.get(id), latest = { status, invited }, newlyInvited = invited && !before?.invited;
    const movedOn = before && before.status !== status;
    if (before && !movedOn && before.invited === invited) return;
    known.set(id, latest);
    drop(`tournament ${id}`);
    if (!newlyInvited && !movedOn) return;
    try {
      const item = tournamentNews(await api.get(`/tournaments/${id}`), newlyInvited);
      if (item && known.get(id) === latest) add(item);
    } catch {
      // The stream tells of it again when it next connects.
      if (known.get(id) === latest) known.set(id, before);
    }
  }

  async function hear({ name, data }) {
    const { invitations, tournaments } = await loading;
    if (name === "game" && data.status !== "active") {
      startedSince.delete(data.id);
      drop(`match ${data.id}`);
    } else if (name === "game" && Date.parse(data.started_at) >= openedAt) {
      startedSince.add(data.id);
    } else if (name === "match" && startedSince.has(data.game_id)) {
      hearMatch(data.game_id);
    } else if (name === "invitation" && !invitations.has(data.game_id)) {
      invitations.add(data.game_id);
      add(tableInvitation(data));
    } else if (name === "invitation_closed") {
      invitations.delete(data.game_id);
      drop(`invitation ${data.game_id}`);
    } else if (name === "rematch") {
      rematchOffered(data);
    } else if (name === "tournament_changed") {
      await hearTournament(tournaments, data);
    }
  }

  const stops = [news.watch(hear), matched.watch(hearMatch)];
  return () => stops.forEach((stop) => stop());
}

export function Announcements({ path }) {
  const [items, setItems] = useState([]);
  const drop = (key) => setItems((last) => (last.some((item) => item.key === key) ? last.filter((item) => item.key !== key) : last));
  const add = (item) => setItems((last) => [item, ...last.filter(({ key }) => key !== item.key)]);
  // The table at which a game ended offers its rematch itself.
  const rematchOffered = ({ game_id, rematch_id }) => setItems((last) => last.map((item) =>
    (item.key === `invitation ${rematch_id}` ? { ...item, shownAt: [...item.shownAt, gamePath(game_id)] } : item)));
  useLayoutEffect(() => listen(add, drop, rematchOffered), []);

  const unseen = items.filter(({ shownAt }) => !shownAt.includes(path));
  useLayoutEffect(() => {
    if (unseen.length < items.length) setItems((last) => last.filter(({ shownAt }) => !shownAt.includes(path)));
  });
  // The room is looking at a projector, whoever is signed in on it.
  const newest = !path.endsWith("/projector") && unseen[0];
  return html`<div class=${classes("announcements", path.startsWith("/games/") && "floating")}>
    <${YourTable} path=${path} />
    <div aria-live="polite">${newest && html`<${Announcement} key=${newest.key} to=${newest.to} action=${newest.action}
      onDismiss=${() => drop(newest.key)}>${newest.words}<//>`}</div>
  </div>`;
}
