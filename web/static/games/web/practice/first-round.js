// A guided game, explained as it goes: the classic first round, or the moves that another preset adds.
import { t } from "../core/language.js";
import { note, notesOn } from "../core/storage.js";
import { html, useEffect, useState } from "../core/ui.js";
import { bidWords, sentences } from "../core/words.js";
import { worth } from "../game/hand-worth.js";
import { ending } from "../game/story.js";
import { lessonOnReveal, lessonOnTurn, lessonWhileWaiting } from "./lessons.js";

const BIDDABLE = [6, 5, 4, 3, 2];

export function useGuide(view) {
  const [on, setOn] = useState(Boolean(notesOn(view.id).guided && view.you?.hints));
  function end() {
    note(view.id, { guided: false });
    setOn(false);
  }
  return on ? { end, waitsAt: ({ type, data }) => type === "round_ended" && data.number === 1 } : null;
}

function onYourTurn({ you: { dice, legal }, round, rules }) {
  const held = (face) => worth(dice, face, true, rules);
  const standing = round.bids.at(-1), hidden = round.dice_in_play - dice.length;
  if (!standing) {
    const face = BIDDABLE.toSorted((a, b) => held(b) - held(a))[0];
    return [t("Make a bid."), sentences(
      t("A bid says how many of one face lie among all {dice} dice, and you see only your own.", { dice: round.dice_in_play }),
      t("Ones count as any face, so you hold {bid}, and the bot probably has one or two more.", { bid: bidWords({ quantity: held(face), face }) }),
      t("Pick a face and a number, then press Bid."),
    )];
  }
  const { face, quantity } = standing, needed = quantity - held(face);
  const values = { dice: round.dice_in_play, bid: bidWords(standing), held: held(face), needed, hidden };
  return [t("Raise, or call liar."), sentences(
    t("The bot says that all {dice} dice together hold at least {bid}.", values),
    needed <= 0 ? t("Ones count as any face, so you hold {held}: the bid is true, and a call would lose.", values)
      : held(face) ? t("Ones count as any face, so you hold {held}, and it needs {needed} among its {hidden}.", values)
      : t("Ones count as any face, so you hold none, and it needs {needed} among its {hidden}.", values),
    needed > 0 && t("If you doubt that, press Liar!"),
    legal.bids.length > 0 && (face < 6 ? t("To raise, bid more of that face, or any number of a higher face.") : t("To raise, bid more sixes.")),
  )];
}

function classicLesson(view, log, scene, yourTurn) {
  if (scene.round.number > 1) {
    const first = log.find(({ type }) => type === "round_ended").data;
    return [t("That was a whole round."), sentences(ending(view, first),
      t("The loser opens the next round, and the last player with dice wins. Press Hint whenever you like, and see the review when the game is over."))];
  }
  if (scene.outcome) return [t("Count the dice."), t("A call lifts the cups. If the bid is there, counting ones, the caller loses a die. If not, the bidder does.")];
  if (yourTurn) return onYourTurn(view);
  return [t("The bot's turn."), scene.round.bids.length ? t("It cannot see your dice. It must raise your bid, or call you a liar.") : t("You each have five dice, and see only your own. The bot bids first.")];
}

function presetLesson(view, scene, yourTurn, taught) {
  if (scene.outcome) return lessonOnReveal(view, scene.outcome);
  return yourTurn ? lessonOnTurn(view, taught) : lessonWhileWaiting(view, scene);
}

export function Lesson({ view, log, scene, yourTurn, onEnd }) {
  const classic = view.rules.preset === "classic", done = classic && scene.round.number > 1;
  // The turn at which each move was explained, so that a lesson lasts for its turn, even over a reload.
  const { taught = {} } = notesOn(view.id);
  const lesson = classic ? scene.round.number <= 2 && classicLesson(view, log, scene, yourTurn) : presetLesson(view, scene, yourTurn, taught);
  const [title, text, topic] = lesson || [];
  useEffect(() => {
    if (topic) note(view.id, { taught: { ...taught, [topic]: view.turn.number } });
  }, [topic]);
  return lesson && html`<aside class="lesson" tabindex="0" aria-label=${t("Guide")}>
    <p aria-live="polite"><strong>${title}</strong> ${text}</p>
    <button class="link" onClick=${onEnd}>${done ? t("Got it") : t("End the guide")}</button>
  </aside>`;
}
