// The button with which a host or manager cancels a table.
import { t, tc } from "../core/language.js";
import { html } from "../core/ui.js";
import { Action } from "../parts/forms.js";
import { inCharge, manages } from "./invitations.js";

/** Shows nothing to someone whom the server would refuse, or to a host who need only leave. */
export function CallOff({ view, act }) {
  const waiting = view.status === "waiting" && (manages(view) || (inCharge(view) && view.held_seats > 0));
  const playing = view.status === "active" && manages(view) && !view.you && !view.rated;
  return (waiting || playing) && html`<${Action} look="quiet" run=${() => act("post", "/cancel")}
    ask=${waiting ? t("Close this table for everyone?") : t("End this game for everyone, with no result?")} yes=${t("Yes, call it off")}>${tc("table", "Call it off")}<//>`;
}
