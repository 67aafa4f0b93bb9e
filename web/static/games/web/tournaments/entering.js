// The reader's own part in a tournament, and the ways into and out of it.
import { api } from "../core/api.js";
import { gamePath, go, route, setQuery } from "../core/route.js";
import { guestsAllowed, session } from "../core/session.js";
import { signIn } from "../core/sign-in.js";
import { html } from "../core/ui.js";
import { ordinal } from "../core/words.js";
import { Entry, Username, offerName } from "../parts/entry.js";
import { Action, Form } from "../parts/forms.js";
import { isLive } from "./your-table.js";

const WHY_OUT = {
  withdrew: "You withdrew.",
  removed: "The organiser removed you.",
  operator: "An operator removed you.",
  suspended: "You were withdrawn while your account was suspended.",
  no_show: "You were withdrawn, since you made no move at your table.",
};

function partWords(view) {
  const { you, round, rounds } = view;
  if (you.withdrawn_because) return WHY_OUT[you.withdrawn_because] ?? "You were withdrawn.";
  if (you.final_rank) return you.final_rank === 1 ? "You won!" : `You came ${ordinal(you.final_rank)} of ${view.entrants}.`;
  if (view.ended_at) return null;
  if (you.eliminated) return "You were knocked out.";
  if (!you.entered) return you.invited && "You are invited.";
  if (you.game_id) return null;
  if (round >= rounds) return "This is the last round. The result is in when every table has ended.";
  if (view.format === "knockout" && view.tables_playing) return "Who goes on is settled when every table has ended.";
  return isLive(view)
    ? "You are in. Keep the app open, and you will be taken to your table when it starts."
    : "You are in. Your table will be among your games when it starts.";
}

export function YourPart({ view }) {
  return view.you && html`<p role="status">${partWords(view)}</p>`;
}

function JoinAsGuest({ event }) {
  async function join({ username }, form) {
    if (!session.get()) await signIn(await api.post("/guests", username.trim() ? { username } : {}).catch(offerName(form)));
    await event.act("post", "/join", { invite_code: event.code ?? "" });
  }
  return html`<${Form} onSubmit=${join} submit="Join as a guest" look="primary big">
    <${Username} label="Your name (optional)" autocomplete="nickname" required=${false} />
  <//>`;
}

function leavingQuestion({ you, format, status, takes_entries }) {
  if (status === "open") return null;
  const back = format === "swiss" && takes_entries ? "You keep your points, and can enter again before the last round." : "You cannot enter again.";
  return `Withdraw? ${you.game_id ? "You resign your game. " : ""}${back}`;
}

export function Entering({ event }) {
  const { view, code, act } = event, { you } = view;
  if (view.ended_at) return html`<${YourPart} view=${view} />`;
  if (!you) {
    const room = view.takes_entries && (view.status !== "open" || view.entrants < view.max_players);
    if (!room) return html`<p class="muted">It takes no more players.</p>`;
    return guestsAllowed
      ? html`<${JoinAsGuest} event=${event} /><details><summary>I have an account</summary><${Entry} /></details>`
      : html`<${Entry} />`;
  }

  function withdraw() {
    // With the code in the address, a private tournament stays open to one who changes their mind.
    if (view.visibility === "private") setQuery({ ...Object.fromEntries(route.get().query), code: view.invite_code });
    return act("post", "/withdraw");
  }
  const decline = () => api.post(`/tournaments/${view.id}/withdraw`).then(() => go("/tournaments"));
  return html`<${YourPart} view=${view} />
    ${view.refusal && html`<p class="muted">${view.refusal}</p>`}
    <div class="row">
      ${you.game_id && html`<a class="button primary big" href=${`#${gamePath(you.game_id)}`}>Go to your table</a>`}
      ${!you.entered && !view.refusal && html`<${Action} key="join" look=${you.organiser ? "" : "primary big"}
        run=${() => act("post", "/join", { invite_code: code ?? "" })}>${you.organiser ? "Play in it too" : "Join"}<//>`}
      ${you.invited && html`<${Action} key="decline" run=${decline}>Decline<//>`}
      ${you.entered && !you.eliminated && html`<${Action} key="withdraw" look="quiet" ask=${leavingQuestion(view)} run=${withdraw}>Withdraw<//>`}
    </div>`;
}
