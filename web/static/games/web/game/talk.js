// Table talk, for those seated.
import { api } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { once } from "../core/once.js";
import { session } from "../core/session.js";
import { note, notesOn } from "../core/storage.js";
import { news } from "../core/stream.js";
import { html, useEffect, useRef, useState } from "../core/ui.js";
import { date, sentences } from "../core/words.js";
import { Action, Form } from "../parts/forms.js";
import { NameLink } from "./name.js";

function Message({ view, message: { id, player, text, at }, reports, onBlock }) {
  const report = () => api.post(`/games/${view.id}/messages/${id}/report`).then(reports.reload);
  const block = () => api.post("/me/blocks", { player_id: player.id }).then(onBlock);
  const together = view.status === "waiting" && view.seats.some((seat) => seat.player.id === player.id);
  const parting = together && (view.you.seat === view.host ? t("They lose their seat here.") : t("You leave this table."));
  return html`<li title=${date(at)}>
    <div class="grow"><${NameLink} player=${player} /></div>
    ${player.id !== session.get()?.player.id && html`
      ${reports.data?.some(({ message_id }) => message_id === id)
        ? html`<small>${tc("message", "Reported")}</small>`
        : html`<${Action} look="link small" ask=${t("Send this message to the operator?")} yes=${t("Yes, report")} run=${report}>${t("Report")}<//>`}
      <${Action} look="link small" run=${block} yes=${t("Yes, block")}
        ask=${sentences(t("Block {name}? You will not see their messages or be seated with them again.", { name: player.username }), parting)}>${t("Block")}<//>`}
    <bdi class="said">${text}</bdi>
  </li>`;
}

export function Talk({ view }) {
  const [quiet, setQuiet] = useState(Boolean(notesOn(view.id).quiet));
  function toggle() {
    note(view.id, { quiet: !quiet });
    setQuiet(!quiet);
  }
  return html`<section class="card">
    <div class="row spread"><h2>${t("Table talk")}</h2><button class="link" onClick=${toggle}>${quiet ? t("Show talk") : t("Hide talk")}</button></div>
    ${!quiet && html`<${Conversation} view=${view} />`}
  </section>`;
}

function Conversation({ view }) {
  const { id } = view, path = `/games/${id}/messages`, outdated = useRef(false);
  const reports = useLoad(() => api.all(`/games/${id}/reports`), [id]);
  const talk = useLoad(
    async (heard) => {
      const kept = outdated.current ? [] : heard ?? [];
      outdated.current = false;
      return [...kept, ...(await api.all(path, { after: kept.at(-1)?.number, limit: 200 }))];
    },
    [id],
    (name, data) => name === "message" && data.game_id === id,
  );
  // Messages can also go: hidden by a moderator, or by a block.
  function reread() {
    outdated.current = true;
    return talk.reload();
  }
  useEffect(() => news.watch(({ name, data }) => {
    if (name === "check" || (name === "talk_changed" && data.game_id === id)) reread();
  }), [talk]);
  async function say(fields, form) {
    await once([path, fields], (key) => api.post(path, fields, { key }));
    if (form.elements.text.value === fields.text) form.reset();
    await talk.reload();
  }
  return html`
    <div class="scroll" tabindex="0" role="log" aria-label=${t("Messages")}>
      <ul class="talk">${talk.data?.map((message) => html`<${Message} key=${message.id} view=${view}
        message=${message} reports=${reports} onBlock=${reread} />`)}</ul>
    </div>
    <${Form} onSubmit=${say} submit=${t("Send")} look="" layout="inline">
      <input name="text" aria-label=${t("Message")} placeholder=${t("Say something")} maxlength="500" autocomplete="off" required />
    <//>`;
}
