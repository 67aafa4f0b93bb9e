// The organiser's controls: start, editing, bots, invitations and calling it off.
import { t, tc, tn } from "../core/language.js";
import { usePages } from "../core/loading.js";
import { once } from "../core/once.js";
import { tournamentPath } from "../core/route.js";
import { html, useEffect, useId, useState } from "../core/ui.js";
import { date } from "../core/words.js";
import { Action, Form } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";
import { CoOrganisers } from "./co-organisers.js";
import { paragraph } from "./words.js";

const REPLIES = { open: t("No reply yet"), accepted: tc("reply", "Entered"), declined: tc("reply", "Declined"), left: t("Entered, then left") };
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
  const takeBack = (player) => event.act("delete", `/invitations/${player.id}`);
  async function inviteAgain({ username }) {
    const { refused } = await event.act("post", "/invitations", { usernames: [username] });
    if (refused.length) throw new Error(OUTCOMES.refused(username));
  }
  const row = ({ player, status }) => html`<li class="row" key=${player.id}>
    <span class="grow"><${PlayerLink} player=${player} /></span><span class="tag">${REPLIES[status] ?? status}</span>
    ${status === "open" && html`<${Action} key="back" look="small quiet" label=${t("Take back the invitation to {name}", { name: player.username })}
      run=${() => takeBack(player)}>${tc("invitation", "Take back")}<//>`}
    ${status === "left" && event.view.takes_entries && html`<${Action} key="again" look="small quiet" label=${t("Invite again: {name}", { name: player.username })}
      run=${() => inviteAgain(player)}>${t("Invite again")}<//>`}
  </li>`;
  return source.data?.length > 0 && html`<details open=${source.data.length <= 10}><summary>${t("Replies")}</summary><${List} source=${source} row=${row} /></details>`;
}

/** `send` makes the request. `already` words the names that needed no invitation. */
export function InviteByName({ send, already = OUTCOMES.already }) {
  const id = useId(), [sent, setSent] = useState(null);
  async function invite({ usernames }, form) {
    setSent(null);
    const answer = await send({ usernames });
    // The unknown names stay, to be corrected.
    form.elements.usernames.value = answer.unknown.join("\n");
    setSent(answer);
    return answer.invited.length ? tn("Invited {count} player.", "Invited {count} players.", { count: answer.invited.length }) : null;
  }
  return html`<${Form} onSubmit=${invite} submit=${t("Invite")} look="">
    <div class="field">
      <label for=${id}>${t("Invite by name")}</label>
      <textarea id=${id} name="usernames" rows="3" required autocapitalize="none" spellcheck=${false} aria-describedby=${`${id}-hint`}></textarea>
      <small id=${`${id}-hint`}>${t("Paste a list of usernames, on lines or with commas.")}</small>
    </div>
    <div role="status">${Object.entries({ ...OUTCOMES, already }).map(([name, say]) => sent?.[name].length > 0 &&
      html`<p class=${name === "already" ? "muted" : "trouble"}>${say(nameList(sent[name]))}</p>`)}</div>
  <//>`;
}

function StartNow({ event: { view, act } }) {
  const later = view.format === "swiss" && view.rounds > 1 ? t("Latecomers can join until the last round.") : t("Nobody can join after that.");
  const question = paragraph(
    tn("Start now, with {count} entrant?", "Start now, with {count} entrants?", { count: view.entrants }),
    view.starts_at && t("Players expect it at {time}.", { time: date(view.starts_at) }),
    later,
  );
  return html`<${Action} look="primary" ask=${question} yes=${t("Yes, start")} run=${() => act("post", "/start")}>${t("Start now")}<//>`;
}

const EditLink = ({ view }) => html`<a class="button" href=${`#${tournamentPath(view.id, "", "/edit")}`}>${tc("tournament", "Edit")}</a>`;

export const AfterTheEnd = ({ view }) => html`<div class="row">
  <a class="button primary" href=${`#/tournaments/new?again=${view.id}`}>${t("Run it again")}</a><${EditLink} view=${view} />
</div>`;

export function Organiser({ event }) {
  const { view, act } = event;
  const addBot = (level) => once([view.id, level], (key) => act("post", "/bots", { level }, { key }));
  const rated = view.rated ? t("Rated games are played out, and the rest are cancelled.") : t("Its games are cancelled too.");
  return html`<section class="card">
    <h2>${t("Run it")}</h2>
    <div class="row">${view.status === "open" && html`<${StartNow} event=${event} />`}<${EditLink} view=${view} /></div>
    ${view.takes_entries && html`
      <div class="row">${view.bot_levels.map((level) =>
        html`<${Action} key=${level} label=${BOTS[level]?.[1]} run=${() => addBot(level)}>${BOTS[level]?.[0] ?? level}<//>`)}</div>
      <${InviteByName} send=${(body) => act("post", "/invitations", body)} />`}
    <${Replies} event=${event} />
    <${CoOrganisers} event=${event} />
    <div class="row"><${Action} look="quiet" run=${() => act("post", "/cancel")} yes=${t("Yes, call it off")}
      ask=${paragraph(t("Call off the tournament for everyone?"), view.status !== "open" && rated, t("This cannot be undone."))}>${tc("tournament", "Call it off")}<//></div>
  </section>`;
}
