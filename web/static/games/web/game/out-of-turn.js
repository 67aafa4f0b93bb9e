// Calling liar or saying exact while another player is to move.
import { t } from "../core/language.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../core/ui.js";
import { bidWords } from "../core/words.js";

const SETTLE_MS = 700;

export const maySpeak = ({ you }) => Boolean(you?.out_of_turn?.call || you?.out_of_turn?.exact);

/**
 * True for a moment after a turn's controls appear, at a table where players speak out of turn.
 * There, a finger may be on its way to a button that another player's move has just replaced.
 */
export function useUnsettled({ rules, round }) {
  const [unsettled, setUnsettled] = useState(round.bids.length > 0 && (rules.callers !== "next" || rules.exact_callers !== "next"));
  useEffect(() => {
    const timer = setTimeout(() => setUnsettled(false), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return unsettled;
}

/** It lasts for one turn, so each button only ever answers the bid that it names. */
export function OutOfTurn({ view, pending, onMove }) {
  const { call, exact } = view.you.out_of_turn, bid = bidWords(view.round.bids.at(-1), view.rules);
  const barred = useUnsettled(view) || Boolean(pending), group = useRef();
  const say = (type) => barred || onMove({ type });

  // The last turn's controls have gone, and a keyboard would be left at the top of the page.
  useLayoutEffect(() => {
    if (document.activeElement.matches("body, main")) group.current.focus({ preventScroll: true });
  }, []);

  return html`<div class="out-of-turn" role="group" aria-label=${t("Out of turn")} tabindex="-1" ref=${group}>
    <div class="calls">
      ${call && html`<button class="danger" aria-disabled=${barred} onClick=${() => say("call")}>${t("Call liar on {bid}", { bid })}</button>`}
      ${exact && html`<button aria-disabled=${barred} onClick=${() => say("exact")}>${t("Say exact to {bid}", { bid })}</button>`}
    </div>
    <small>${call && view.rules.callers === "doubled"
      ? t("You may call out of turn, at double stakes: whoever is wrong loses twice as much.")
      : t("You may say this now, without waiting for your turn.")}</small>
  </div>`;
}
