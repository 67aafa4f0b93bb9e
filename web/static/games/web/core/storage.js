// What this browser remembers. Where storage is barred or full, or nobody is signed in, it lasts as long as the tab.
const PREFIX = "liarsdice.";
const KEPT_GAMES = 200;
// All else belongs to the player, and goes when they do. Push forgets its own, as it unsubscribes.
const OUTLASTS_PLAYER = ["theme", "accountsLanguage", "session", "leaving", "revoked", "push", "notice"];
const unsaved = new Map();

const storedPlayer = () => recall("session")?.player.id ?? null;
// Whom this tab is working for. It can lag behind the stored session, which any tab may change.
let tabsPlayer = storedPlayer();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  const before = storedPlayer();
  // An answer that comes after a sign-out must not put anything back.
  if (OUTLASTS_PLAYER.includes(name) || (before && before === tabsPlayer)) save(name, value);
  else unsaved.set(name, value);
  if (name !== "session") return;
  if (before && before !== storedPlayer()) erasePlayersData();
  followSession();
}

function erasePlayersData() {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX) && !OUTLASTS_PLAYER.includes(key.slice(PREFIX.length))) localStorage.removeItem(key);
    }
  } catch {
    // Where storage is barred, nothing was kept.
  }
}

/** Drops what this tab holds for a player who is no longer the one signed in. */
export function followSession() {
  const player = storedPlayer(), visitors = tabsPlayer ? {} : unsaved.get("games") ?? {};
  if (!player) erasePlayersData();
  if (player === tabsPlayer) return;
  tabsPlayer = player;
  for (const name of unsaved.keys()) if (!OUTLASTS_PLAYER.includes(name)) unsaved.delete(name);
  // A visitor who signs in to sit down has already seen the table's commitment.
  for (const [gameId, { commitment, late }] of Object.entries(visitors)) {
    if (commitment && !notesOn(gameId).commitment) note(gameId, { commitment, late });
  }
}

function save(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

export const notesOn = (gameId) => recall("games")?.[gameId] ?? {};

export function note(gameId, facts) {
  const { [gameId]: earlier, ...others } = recall("games") ?? {};
  const kept = Object.entries(others).slice(1 - KEPT_GAMES);
  remember("games", Object.fromEntries([...kept, [gameId, { ...earlier, ...facts }]]));
}

followSession();
