// A guided first round: a real classic game against one easy bot, explained as it goes.
import { note, notesOn, recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";
import { bidWords, faces } from "../core/words.js";
import { makeTable } from "../game/seating.js";
import { ending } from "../game/story.js";
import { counts } from "../parts/dice.js";
import { ensurePlayer } from "../parts/entry.js";
import { Action } from "../parts/forms.js";

const BIDDABLE = [6, 5, 4, 3, 2];

async function begin() {
  await ensurePlayer();
  await makeTable({ max_seats: 2 }, ["easy"], { guided: true });
}

export const StartGuide = () => html`<${Action} look="primary" run=${begin}>Try a guided round<//>`;

/** For someone who has no games yet. */
export function GuideOffer() {
  const [declined, setDeclined] = useState(recall("guideDeclined"));
  function decline() {
    remember("guideDeclined", true);
    setDeclined(true);
  }
  return !declined && html`<section class="card">
    <h2>New to Liar's Dice?</h2>
    <p>Learn it in two minutes, against a gentle bot, with each step explained.</p>
    <div class="row"><${StartGuide} /><button onClick=${decline}>No thanks</button></div>
  </section>`;
}

export function useGuide(view) {
  const [on, setOn] = useState(Boolean(notesOn(view.id).guided && view.you?.hints));
  function end() {
    note(view.id, { guided: false });
    setOn(false);
  }
  return on ? { end, waitsAt: ({ type, data }) => type === "round_ended" && data.number === 1 } : null;
}

function onYourTurn({ you: { dice, legal }, round }) {
  const held = (face) => dice.filter((die) => counts(die, face, true)).length;
  const standing = round.bids.at(-1), hidden = round.dice_in_play - dice.length;
  if (!standing) {
    const face = BIDDABLE.toSorted((a, b) => held(b) - held(a))[0];
    return ["Make a bid", `A bid says how many of one face lie among all ${round.dice_in_play} dice, and you see only your own. ` +
      `Ones count as any face, so you hold ${bidWords({ quantity: held(face), face })}, and the bot probably has one or two more. ` +
      "Pick a face and a number, then press Bid."];
  }
  const { face, quantity } = standing, needed = quantity - held(face);
  const raise = `more ${faces(face)}${face < 6 ? ", or any number of a higher face" : ""}`;
  return ["Raise, or call liar", `The bot says that all ${round.dice_in_play} dice together hold at least ${bidWords(standing)}. ` +
    `Ones count as any face, so you hold ${held(face) || "none"}` +
    (needed > 0 ? `, and it needs ${needed} among its ${hidden}. If you doubt that, press Liar!` : ": the bid is true, and a call would lose.") +
    (legal.bids.length ? ` To raise, bid ${raise}.` : "")];
}

function lesson(view, log, scene, yourTurn) {
  if (scene.round.number > 1) {
    const first = log.find(({ type }) => type === "round_ended").data;
    return ["That was a whole round", `${ending(view, first)} The loser opens the next round, and the last player with dice wins. ` +
      "Press Hint whenever you like, and see the review when the game is over."];
  }
  if (scene.outcome) return ["Count the dice", "A call lifts the cups. If the bid is there, counting ones, the caller loses a die. If not, the bidder does."];
  if (yourTurn) return onYourTurn(view);
  return ["The bot's turn", scene.round.bids.length ? "It cannot see your dice. It must raise your bid, or call you a liar." : "You each have five dice, and see only your own. The bot bids first."];
}

export function Lesson({ view, log, scene, yourTurn, onEnd }) {
  const done = scene.round.number > 1;
  if (scene.round.number > 2) return null;
  const [title, text] = lesson(view, log, scene, yourTurn);
  return html`<aside class="lesson" tabindex="0" aria-label="Guide">
    <p aria-live="polite"><strong>${title}.</strong> ${text}</p>
    <button class="link" onClick=${onEnd}>${done ? "Got it" : "End the guide"}</button>
  </aside>`;
}
