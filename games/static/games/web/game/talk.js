// Table talk, for those seated.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { session } from "../core/session.js";
import { html, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { Action, Form } from "../parts/forms.js";
import { PlayerLink } from "../parts/lists.js";

function Message({ path, message: { id, player, text, at } }) {
  const [reported, setReported] = useState(false);
  const report = () => api.post(`${path}/${id}/report`).then(() => setReported(true));
  return html`<li title=${date(at)}>
    <div class="grow"><${PlayerLink} player=${player} /> <bdi class="said">${text}</bdi></div>
    ${player.id !== session.get()?.player.id && (reported
      ? html`<small>Reported</small>`
      : html`<${Action} look="link small" ask="Send this message to the operator?" run=${report}>Report<//>`)}
  </li>`;
}

export function Talk({ id }) {
  const path = `/games/${id}/messages`;
  const talk = useLoad(
    async (heard) => [...(heard ?? []), ...(await api.all(path, { after: heard?.at(-1)?.number }))],
    [id],
    (name, data) => name === "message" && data.game_id === id,
  );
  async function say(fields, form) {
    await api.post(path, fields);
    if (form.elements.text.value === fields.text) form.reset();
    await talk.reload();
  }
  return html`<section class="card">
    <h2>Table talk</h2>
    <div class="scroll" tabindex="0" role="log" aria-label="Messages">
      <ul class="talk">${talk.data?.map((message) => html`<${Message} key=${message.id} path=${path} message=${message} />`)}</ul>
    </div>
    <${Form} onSubmit=${say} submit="Send" look="" layout="inline">
      <input name="text" aria-label="Message" placeholder="Say something" maxlength="500" autocomplete="off" required />
    <//>
  </section>`;
}
