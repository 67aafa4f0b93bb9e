// Tells a player that a moderator has taken their name away.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { whomToAsk } from "./contact.js";

export function NameReset() {
  const me = useLoad(() => api.get("/me")).data, [read, setRead] = useState(recall("nameResetRead"));
  if (!me?.name_was_reset || read === me.username) return null;
  function dismiss() {
    remember("nameResetRead", me.username);
    setRead(me.username);
  }
  return html`<div class="card row parting" role="alert">
    <p class="grow">${t("A moderator reset your name. You are now {name}.", { name: html`<bdi>${me.username}</bdi>` })}
      ${me.kind !== "guest" && ` ${t("Your old name still signs you in.")}`}
      ${" "}${me.next_rename_at
        ? t("You can choose another in Settings after {date}.", { date: date(me.next_rename_at) })
        : t("You can choose another in Settings.")}
      ${" "}${t("If you think this is a mistake, ask {operator}.", { operator: whomToAsk() })}</p>
    <button type="button" onClick=${dismiss}>${t("Dismiss")}</button>
  </div>`;
}
