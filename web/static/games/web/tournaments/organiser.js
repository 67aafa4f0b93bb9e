// The organiser's controls: start, bots, invitations and calling it off.
import { api } from "../core/api.js";
import { t, tc, tn } from "../core/language.js";
import { usePages } from "../core/loading.js";
import { once } from "../core/once.js";
import { html, useEffect, useId, useState } from "../core/ui.js";
import { Action, Form } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";
import { paragraph } from "./words.js";

const REPLIES = { open: t("No reply yet"), accepted: tc("reply", "Entered"), declined: tc("reply", "Declined") };
const OUTCOMES = {
  unknown: (names) => t("Nobody has these names: {names}", { names }),
  refused: (names) => t("Declined, or cannot be invited: {names}", { names }),
  already: (names) => t("Already entered or invited: {names}", { names }),
};
// Each level's button, and its name for a screen reader.
const BOTS = {
  easy: [t("+ Easy bot"), t("Add easy bot")],
  normal: [t("+ Normal bot"), t("Add normal bot")],
  hard: [t("+ Hard bot"), t("Add hard bot")],
  master: [t("+ Master bot"), t("Add master bot")],
};

const nameList = (names) => names.map((each, index) => html`${index > 0 && tc("between the items of a list", ", ")}<bdi>${each}</bdi>`);

function Replies({ event }) {
  const source = usePages(`/tournaments/${event.id}/invitations`);
  useEffect(() => void source.reload(), [event.beat]);
  const row = ({ player, status }) => html`<li class="row" key=${player.id}>
    <span class="grow"><${PlayerLink} player=${player} /></span><span class="tag">${REPLIES[status] ?? status}</span>
  </li>`;
  return source.data?.length > 0 && html`<details open=${source.data.length <= 10}><summary>${t("Replies")}</summary><${List} source=${source} row=${row} /></details>`;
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
    return answer.invited.length ? tn("Invited {count} player.", "Invited {count} players.", { count: answer.invited.length }) : null;
  }
  return html`<${Form} onSubmit=${invite} submit=${t("Invite")} look="">
    <div class="field">
      <label for=${id}>${t("Invite by name")}</label>
      <textarea id=${id} name="usernames" rows="3" required autocapitalize="none" spellcheck=${false} aria-describedby=${`${id}-hint`}></textarea>
      <small id=${`${id}-hint`}>${t("Paste a list of usernames, on lines or with commas.")}</small>
    </div>
    <div role="status">${Object.entries(OUTCOMES).map(([name, say]) => sent?.[name].length > 0 &&
      html`<p class=${name === "already" ? "muted" : "trouble"}>${say(nameList(sent[name]))}</p>`)}</div>
  <//>`;
}

export function Organiser({ event }) {
  const { view, act } = event;
  const addBot = (level) => once([view.id, level], (key) => act("post", "/bots", { level }, { key }));
  const rated = view.rated ? t("Rated games are played out, and the rest are cancelled.") : t("Its games are cancelled too.");
  return html`<section class="card">
    <h2>${t("Run it")}</h2>
    ${view.status === "open" && html`<div class="row">
      <${Action} look="primary" run=${() => act("post", "/start")}>${t("Start now")}<//>
      <small class="grow">${view.format === "swiss" && view.rounds > 1 ? t("Latecomers can join until the last round.") : t("Nobody can join after that.")}</small>
    </div>`}
    ${view.takes_entries && html`
      <div class="row">${view.bot_levels.map((level) =>
        html`<${Action} key=${level} label=${BOTS[level]?.[1]} run=${() => addBot(level)}>${BOTS[level]?.[0] ?? level}<//>`)}</div>
      <${InviteByName} event=${event} />`}
    <${Replies} event=${event} />
    <div class="row"><${Action} look="quiet" run=${() => act("post", "/cancel")} yes=${t("Yes, call it off")}
      ask=${paragraph(t("Call off the tournament for everyone?"), view.status !== "open" && rated, t("This cannot be undone."))}>${tc("tournament", "Call it off")}<//></div>
  </section>`;
}
