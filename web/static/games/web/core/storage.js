// What this browser remembers. Where storage is barred or full, it lasts as long as the tab.
const PREFIX = "liarsdice.";
const KEPT_GAMES = 200;
const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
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
