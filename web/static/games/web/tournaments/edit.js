// Editing a tournament: all of it until the start, and then its name and description.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { go, tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { Pending } from "../parts/lists.js";
import { useRuleBook } from "../parts/rules.js";
import { TournamentForm } from "./form.js";

const same = (value, was) => (value && typeof value === "object" ? Object.keys(value).every((name) => value[name] === was[name]) : value === was);

/** Only what was edited is sent, so that another organiser's edits stand. */
export const editsTo = (view, body) => Object.fromEntries(Object.entries(body).filter(([name, value]) => !same(value, view[name])));

export function planEdits(view, body) {
  const edits = editsTo(view, body);
  // The server would otherwise suit these to the new table or pace, and not keep what the form shows.
  const times = (edits.table_size || edits.clock) && { clock: body.clock, break_seconds: body.break_seconds };
  return { ...edits, ...times };
}

export function EditTournament({ parts: [id] }) {
  const rules = useRuleBook(), loaded = useLoad(() => api.get(`/tournaments/${id}`), [id]), view = loaded.data;
  if (!rules.data || !view) return html`<${Pending} source=${view ? rules : loaded} />`;
  const started = view.status !== "open";

  async function save(body) {
    await api.patch(`/tournaments/${id}`, planEdits(view, body));
    go(tournamentPath(id));
  }
  const note = started ? t("Only its name and description can change now.") : t("Entrants are told if you change when or how they play.");
  return html`<div class="narrow">
    <h1>${t("Edit the tournament")}</h1>
    <p class="muted">${view.you?.organiser ? note : t("Only the tournament's organiser can do that.")}</p>
    ${view.you?.organiser && html`<${TournamentForm} book=${rules.data} from=${view} wordsOnly=${started} submit=${t("Save the changes")} onSubmit=${save} />`}
    <p><a href=${`#${tournamentPath(id)}`}>${t("Back to the tournament")}</a></p>
  </div>`;
}
