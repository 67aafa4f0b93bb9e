// Tells a player that a moderator has taken their name away.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { WhomToAsk } from "./contact.js";

export function NameReset() {
  const me = useLoad(() => api.get("/me")).data, [read, setRead] = useState(recall("nameResetRead"));
  if (!me?.name_was_reset || read === me.username) return null;
  function dismiss() {
    remember("nameResetRead", me.username);
    setRead(me.username);
  }
  return html`<div class="card row parting" role="alert">
    <p class="grow">A moderator reset your name. You are now <bdi>${me.username}</bdi>.
      ${me.kind !== "guest" && " Your old name still signs you in."}
      ${" "}You can choose another in Settings${me.next_rename_at && ` after ${date(me.next_rename_at)}`}.
      ${" "}If you think this is a mistake, ask <${WhomToAsk} />.</p>
    <button type="button" onClick=${dismiss}>Dismiss</button>
  </div>`;
}
