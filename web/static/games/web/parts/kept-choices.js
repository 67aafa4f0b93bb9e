// A form's choices, kept with its step in the history: a reload and Back find them, and a new visit starts afresh.
import { session } from "../core/session.js";
import { useLayoutEffect, useState } from "../core/ui.js";

/** Like `useState`. `name` tells the choices of one screen apart. */
export function useKept(name, initial) {
  const key = `${session.get()?.player.id} ${name}`;
  const [value, setValue] = useState(history.state?.[key] ?? initial);
  useLayoutEffect(() => {
    try {
      history.replaceState({ ...history.state, [key]: value }, "");
    } catch {
      // Browsers refuse very frequent changes. The next one that is allowed catches up.
    }
  }, [value]);
  return [value, setValue];
}
