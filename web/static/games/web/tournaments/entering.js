// The reader's own part in a tournament, and the ways into and out of it.
import { api } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { gamePath, go } from "../core/route.js";
import { guestsAllowed, session } from "../core/session.js";
import { signIn } from "../core/sign-in.js";
import { html } from "../core/ui.js";
import { ordinal } from "../core/words.js";
import { Entry, Username, offerName } from "../parts/entry.js";
import { Action, Form } from "../parts/forms.js";
import { paragraph } from "./words.js";
import { isLive } from "./your-table.js";

const WHY_OUT = {
  withdrew: t("You withdrew."),
  removed: t("The organiser removed you."),
  operator: t("An operator removed you."),
  suspended: t("You were withdrawn while your account was suspended."),
  no_show: t("You were withdrawn, since you made no move at your table."),
};

function partWords(view) {
  const { you, round, rounds } = view;
  if (you.withdrawn_because) return WHY_OUT[you.withdrawn_because] ?? t("You were withdrawn.");
  if (you.final_rank) return you.final_rank === 1 ? t("You won!") : t("You came {place} of {count}.", { place: ordinal(you.final_rank), count: view.entrants });
  if (view.ended_at) return null;
  if (you.eliminated) return t("You were knocked out.");
  if (!you.entered) return you.invited && t("You are invited.");
  if (you.game_id) return null;
  if (round >= rounds) return t("This is the last round. The result is in when every table has ended.");
  if (view.format === "knockout" && view.tables_playing) return t("Who goes on is settled when every table has ended.");
  return isLive(view)
    ? t("You are in. Keep the app open, and you will be taken to your table when it starts.")
    : t("You are in. Your table will be among your games when it starts.");
}

const CHANGES = [
  [["starts_at"], t("The start time has changed since you entered.")],
  [["rules", "rated", "allow_programs", "visibility"], t("The rules have changed since you entered.")],
  [["clock"], t("The clock has changed since you entered.")],
  [["format", "rounds", "table_size", "advance", "break_seconds"], t("The format has changed since you entered.")],
];

function Changes({ view: { you, status } }) {
  const told = CHANGES.filter(([names]) => names.some((name) => you.changed.includes(name))).map(([, words]) => words);
  return html`<div class="changes" role="status">${status === "open" && !you.organiser && told.length > 0 && html`<p class="over-by">${paragraph(...told)}</p>`}</div>`;
}

export function YourPart({ view }) {
  return view.you && html`<p role="status">${partWords(view)}</p>`;
}

function JoinAsGuest({ event }) {
  async function join({ username }, form) {
    if (!session.get()) await signIn(await api.post("/guests", username.trim() ? { username } : {}).catch(offerName(form)));
    await event.act("post", "/join", { invite_code: event.code ?? "" });
  }
  return html`<${Form} onSubmit=${join} submit=${t("Join as a guest")} look="primary big">
    <${Username} label=${t("Your name (optional)")} autocomplete="nickname" required=${false} />
  <//>`;
}

function leavingQuestion({ you, format, status, takes_entries }) {
  if (status === "open") return null;
  const back = format === "swiss" && takes_entries ? t("You keep your points, and can enter again before the last round.") : t("You cannot enter again.");
  return paragraph(t("Withdraw?"), you.game_id && t("You resign your game."), back);
}

export function Entering({ event }) {
  const { view, code, act } = event, { you } = view;
  if (view.ended_at) return html`<${YourPart} view=${view} />`;
  if (!you) {
    const room = view.takes_entries && (view.status !== "open" || view.entrants < view.max_players);
    if (!room) return html`<p class="muted">${t("It takes no more players.")}</p>`;
    return guestsAllowed
      ? html`<${JoinAsGuest} event=${event} /><details><summary>${t("I have an account")}</summary><${Entry} /></details>`
      : html`<${Entry} />`;
  }

  const withdraw = () => act("post", "/withdraw");
  const decline = () => api.post(`/tournaments/${view.id}/withdraw`).then(() => go("/tournaments"));
  return html`<${YourPart} view=${view} />
    <${Changes} view=${view} />
    ${view.refusal && html`<p class="muted">${view.refusal}</p>`}
    <div class="row">
      ${you.game_id && html`<a class="button primary big" href=${`#${gamePath(you.game_id)}`}>${t("Go to your table")}</a>`}
      ${!you.entered && !view.refusal && html`<${Action} key="join" look=${you.organiser ? "" : "primary big"}
        run=${() => act("post", "/join", { invite_code: code ?? "" })}>${you.organiser ? t("Play in it too") : tc("tournament", "Join")}<//>`}
      ${you.invited && html`<${Action} key="decline" run=${decline}>${t("Decline")}<//>`}
      ${you.entered && !you.eliminated && html`<${Action} key="withdraw" look="quiet" ask=${leavingQuestion(view)}
        yes=${t("Yes, withdraw")} run=${withdraw}>${tc("tournament", "Withdraw")}<//>`}
    </div>`;
}
