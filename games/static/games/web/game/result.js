// The end of a game: places, rematch, and checking the dice.
import { api } from "../core/api.js";
import { useAction } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { notesOn } from "../core/storage.js";
import { classes, html } from "../core/ui.js";
import { diceCount, ordinal, plural } from "../core/words.js";
import { saveJson } from "../parts/download.js";
import { Action, Trouble } from "../parts/forms.js";
import { PlayerLink } from "../parts/lists.js";
import { checkDice } from "./fairness.js";
import { rematch } from "./seating.js";
import { tell } from "./story.js";

function reach({ commitment, entropy, blind }) {
  if (!commitment) return "This browser did not see the game in play, so this shows only that the record agrees with itself.";
  const fixed = "The seed matches the commitment that this browser noted";
  if (!entropy || blind) return `${fixed}. You added no randomness after seeing it, so this does not show that the seed was picked blindly.`;
  return `${fixed}, and your own randomness went into every roll.`;
}

function judge(record, notes) {
  try {
    const { dice, rounds } = checkDice(record, notes);
    return { sound: true, text: `All ${diceCount(dice)} in ${plural(rounds, "round")} follow from the seed. ${reach(notes)}` };
  } catch (fault) {
    return { sound: false, text: fault instanceof TypeError ? "The record is incomplete." : fault.message };
  }
}

export function Result({ view, log, code }) {
  const check = useAction();
  const record = () => api.get(`/games/${view.id}/export`, { invite_code: code });
  const verify = () => check.run(async () => judge(await record(), notesOn(view.id)));
  const placed = view.seats.filter(({ place }) => place).sort((a, b) => a.place - b.place);
  const last = log.findLast(({ type }) => type === "game_finished" || type === "game_cancelled");
  return html`<section class="card result">
    <h2>${tell(view, last)}</h2>
    <ul class="places">${placed.map(({ place, player }) =>
      html`<li><span class=${classes("tag", place === 1 && "gold")}>${ordinal(place)}</span> <${PlayerLink} player=${player} /></li>`)}</ul>
    <div class="row">
      ${view.you && html`<${Action} look="primary" run=${() => rematch(view)}>${view.rematch_id ? "Join the rematch" : "Rematch"}<//>`}
      ${view.started_at && html`
        <a class="button" href=${`#${gamePath(view.id, code, "/replay")}`}>Replay</a>
        <button onClick=${verify} aria-disabled=${check.busy}>Verify these dice</button>
        <${Action} run=${async () => saveJson(`liarsdice-${view.id}.json`, await record())}>Download<//>`}
    </div>
    <${Trouble} error=${check.error} />
    <div role="status">${check.result && html`<p class=${check.result.sound ? "good" : "trouble"}>
      <strong>${check.result.sound ? "Verified." : "Verification failed."}</strong> ${check.result.text}
    </p>`}</div>
  </section>`;
}
