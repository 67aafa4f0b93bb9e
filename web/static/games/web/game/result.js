// The end of a game: places, rematch, and checking the dice.
import { api } from "../core/api.js";
import { t, tn } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { notesOn } from "../core/storage.js";
import { classes, html } from "../core/ui.js";
import { diceCount, duration, ordinal, ratedWords, sentences, signed } from "../core/words.js";
import { timeWasCalled } from "../parts/clock-words.js";
import { saveJson } from "../parts/download.js";
import { Action, Trouble } from "../parts/forms.js";
import { KeepAccount } from "../parts/keep-account.js";
import { AfterTable } from "../tournaments/at-table.js";
import { checkDice, checkSameGame } from "./fairness.js";
import { NameLink } from "./name.js";
import { Rematch } from "./rematch.js";
import { exitOf, tell } from "./story.js";
import { placedBy, placing } from "./time-called.js";

function reach({ commitment, entropy, blind, late }, withdrawn) {
  if (!commitment) return t("This browser did not see the game in play, so this shows only that the record agrees with itself.");
  if (withdrawn) return t("The seed matches the commitment that this browser noted. Your randomness was not used: the record says that before the start you lost or left that seat, or sent other randomness.");
  if (!entropy || blind || late) return t("The seed matches the commitment that this browser noted. You added no randomness after seeing it, so this does not show that the seed was picked blindly.");
  return t("The seed matches the commitment that this browser noted, and your own randomness went into every roll.");
}

const UNCHECKED = t("Only the dice were checked. The names, moves, rules, times and ratings are the server's own word.");

function judge(record, view, notes) {
  try {
    const { dice, rounds, withdrawn } = checkDice(record, notes);
    checkSameGame(record, view);
    const follow = tn("All {dice} in {count} round follow from the seed.", "All {dice} in {count} rounds follow from the seed.", { dice: diceCount(dice), count: rounds });
    return { sound: true, text: sentences(follow, reach(notes, withdrawn), UNCHECKED) };
  } catch (fault) {
    return { sound: false, text: fault instanceof TypeError ? t("The record is incomplete.") : fault.message };
  }
}

function Place({ seat: { seat, place, player, rating_change: change }, view, log }) {
  const exit = exitOf(log, seat, view) ?? placedBy(view, log, seat);
  return html`<li>
    <span class=${classes("tag", place === 1 && "gold")}>${ordinal(place)}</span>
    <span class="grow"><${NameLink} player=${player} />${exit && html` <small>${exit}</small>`}</span>
    ${change !== null && html`<span class=${classes("change", change < 0 ? "loss" : "good")}>
      <span class="unseen">${t("Rating")}${" "}</span>${signed(change)}
    </span>`}
  </li>`;
}

export function Result({ view, log, code, reload }) {
  const check = useAction();
  const record = () => api.get(`/games/${view.id}/export`, { invite_code: code });
  const verify = () => check.run(async () => judge(await record(), view, notesOn(view.id)));
  const placed = view.seats.filter(({ place }) => place).sort((a, b) => a.place - b.place);
  const last = log.findLast(({ type }) => type === "game_finished" || type === "game_cancelled");
  return html`<section class="card result">
    <h2>${tell(view, last)}</h2>
    ${timeWasCalled(view) && html`<p>${sentences(t("Time was called after {time}.", { time: duration(view.clock.game_seconds) }), placing(view.rules))}</p>`}
    <ul class="places">${placed.map((seat) => html`<${Place} seat=${seat} view=${view} log=${log} />`)}</ul>
    ${view.started_at && html`<p class="muted">${ratedWords(view)}</p>`}
    ${view.tournament && html`<${AfterTable} id=${view.tournament.id} />`}
    <div class="row">
      ${view.you && !view.tournament && html`<${Rematch} view=${view} reload=${reload} />`}
      ${view.started_at && html`
        <a class="button" href=${`#${gamePath(view.id, code, "/replay")}`}>${t("Replay and review")}</a>
        <button onClick=${verify} aria-disabled=${check.busy}>${t("Verify these dice")}</button>
        <${Action} run=${async () => saveJson(`liarsdice-${view.id}.json`, await record())}>${t("Download")}<//>`}
    </div>
    <${Trouble} error=${check.error} />
    <div role="status">${check.result && html`<p class=${check.result.sound ? "good" : "trouble"}>
      <strong>${check.result.sound ? t("Verified.") : t("Verification failed.")}</strong> ${check.result.text}
    </p>`}</div>
  </section>
  ${view.you && html`<${KeepAccount} />`}`;
}
