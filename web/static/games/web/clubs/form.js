// Making a club, editing it and closing it.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { once } from "../core/once.js";
import { go } from "../core/route.js";
import { html } from "../core/ui.js";
import { Action, Check, Field, Form, Trouble } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { Pending } from "../parts/lists.js";
import { PaceChooser } from "../parts/paces.js";
import { RulesChooser, choiceOf, rulesOf } from "../parts/rules-chooser.js";
import { conflictIn, useRuleBook } from "../parts/rules.js";
import { editsTo } from "../tournaments/edit.js";
import { Description, USUAL_CLOCK } from "../tournaments/settings.js";
import { useClub, useFirst } from "./feed.js";
import { ForOrganisers, Unseen } from "./frame.js";

const USUAL = { name: "", description: "", visibility: "private", approval: false, clock: { ...USUAL_CLOCK, game_seconds: null } };
// Only for the estimate of a game's length.
const SEATS = 4;

function ClubForm({ book, from, submit, onSubmit }) {
  const { name, description, visibility, approval, clock } = from;
  const [chosen, setChosen] = useKept("club", { name, description, visibility, approval, clock, choice: choiceOf(book, from.rules) });
  const choose = (field, value) => setChosen({ ...chosen, [field]: value });
  const { choice, ...plain } = chosen, rules = rulesOf(book, choice), conflict = conflictIn(book, rules);
  return html`<div class="card"><${Form} onSubmit=${() => !conflict && onSubmit({ ...plain, rules })} submit=${submit}>
    <${Field} label=${t("Name")} name="name" maxlength="80" placeholder=${t("Thursday dice")} autocomplete="off" required
      value=${chosen.name} onInput=${({ target }) => choose("name", target.value)} />
    <${Description} settings=${{ chosen, choose }} />
    <${Check} label=${t("Public: list it, and let anyone join")} hint=${t("Otherwise people join by its link, or by invitation.")}
      checked=${chosen.visibility === "public"} onChange=${({ target }) => choose("visibility", target.checked ? "public" : "private")} />
    <${Check} label=${t("Approve new members")} hint=${t("An organiser lets in each person who was not invited.")}
      checked=${chosen.approval} onChange=${({ target }) => choose("approval", target.checked)} />
    <p class="muted">${t("New tables, tournaments and seasons start from these rules and this clock.")}</p>
    <${RulesChooser} book=${book} choice=${choice} onChange=${(next) => choose("choice", next)} />
    <${PaceChooser} table=${{ book, seats: SEATS, rules }} clock=${chosen.clock} onChange=${(next) => choose("clock", next)} />
    <${Trouble} error=${conflict && { message: conflict.reason }} />
  <//></div>`;
}

export function NewClub() {
  const rules = useRuleBook();
  if (!rules.data) return html`<${Pending} source=${rules} />`;
  const create = (body) => once(body, async (key) => go(`/clubs/${(await api.post("/clubs", body, { key })).id}`));
  return html`<div class="narrow">
    <h1>${t("Make a club")}</h1>
    <${ClubForm} book=${rules.data} from=${USUAL} submit=${t("Make the club")} onSubmit=${create} />
  </div>`;
}

export function EditClub({ parts: [id] }) {
  const rules = useRuleBook(), club = useClub(id), from = useFirst(club.view);
  if (!rules.data || !club.view) return html`<${Unseen} source=${club.view ? rules : club} />`;
  const save = (body) => api.patch(club.path, editsTo(from, body)).then(() => go(club.path));
  const close = () => api.delete(club.path).then(() => go("/clubs"));
  return html`<${ForOrganisers} title=${t("Edit the club")} of=${club}>
    <${ClubForm} book=${rules.data} from=${from} submit=${t("Save the changes")} onSubmit=${save} />
    ${club.role === "owner" && html`<div class="row"><${Action} look="quiet" run=${close} yes=${t("Yes, close it")}
      ask=${t("Close the club for everyone? Its seasons end, and its tournaments and waiting tables are cancelled. This cannot be undone.")}>${t("Close the club")}<//></div>`}
  <//>`;
}
