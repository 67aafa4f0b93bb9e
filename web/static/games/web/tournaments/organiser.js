// The organiser's controls: start, bots, invitations and calling it off.
import { api } from "../core/api.js";
import { usePages } from "../core/loading.js";
import { once } from "../core/once.js";
import { html, useEffect, useId, useState } from "../core/ui.js";
import { capital, plural } from "../core/words.js";
import { Action, Form } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";

const REPLIES = { open: "No reply yet", accepted: "Entered", declined: "Declined" };
const OUTCOMES = { unknown: "Nobody has these names", refused: "Declined, or cannot be invited", already: "Already entered or invited" };

function Replies({ event }) {
  const source = usePages(`/tournaments/${event.id}/invitations`);
  useEffect(() => void source.reload(), [event.beat]);
  const row = ({ player, status }) => html`<li class="row" key=${player.id}>
    <span class="grow"><${PlayerLink} player=${player} /></span><span class="tag">${REPLIES[status] ?? status}</span>
  </li>`;
  return source.data?.length > 0 && html`<details open=${source.data.length <= 10}><summary>Replies</summary><${List} source=${source} row=${row} /></details>`;
}

function InviteByName({ event }) {
  const id = useId(), [sent, setSent] = useState(null);
  async function invite({ usernames }, form) {
    setSent(null);
    const answer = await api.post(`/tournaments/${event.id}/invitations`, { usernames });
    // The unknown names stay, to be corrected.
    form.elements.usernames.value = answer.unknown.join("\n");
    setSent(answer);
    event.reload();
    return answer.invited.length ? `Invited ${plural(answer.invited.length, "player")}.` : null;
  }
  return html`<${Form} onSubmit=${invite} submit="Invite" look="">
    <div class="field">
      <label for=${id}>Invite by name</label>
      <textarea id=${id} name="usernames" rows="3" required autocapitalize="none" spellcheck=${false} aria-describedby=${`${id}-hint`}></textarea>
      <small id=${`${id}-hint`}>Paste a list of usernames, on lines or with commas.</small>
    </div>
    <div role="status">${Object.entries(OUTCOMES).map(([name, text]) => sent?.[name].length > 0 &&
      html`<p class=${name === "already" ? "muted" : "trouble"}>${text}: ${sent[name].map((each, index) => html`${index > 0 && ", "}<bdi>${each}</bdi>`)}</p>`)}</div>
  <//>`;
}

export function Organiser({ event }) {
  const { view, act } = event;
  const addBot = (level) => once([view.id, level], (key) => act("post", "/bots", { level }, { key }));
  const rated = view.rated ? "Rated games are played out, and the rest are cancelled." : "Its games are cancelled too.";
  return html`<section class="card">
    <h2>Run it</h2>
    ${view.status === "open" && html`<div class="row">
      <${Action} look="primary" run=${() => act("post", "/start")}>Start now<//>
      <small class="grow">${view.format === "swiss" && view.rounds > 1 ? "Latecomers can join until the last round." : "Nobody can join after that."}</small>
    </div>`}
    ${view.takes_entries && html`
      <div class="row">${view.bot_levels.map((level) =>
        html`<${Action} key=${level} label=${`Add ${level} bot`} run=${() => addBot(level)}>+ ${capital(level)} bot<//>`)}</div>
      <${InviteByName} event=${event} />`}
    <${Replies} event=${event} />
    <div class="row"><${Action} look="quiet" run=${() => act("post", "/cancel")}
      ask=${`Call off the tournament for everyone? ${view.status === "open" ? "" : `${rated} `}This cannot be undone.`}>Call it off<//></div>
  </section>`;
}
