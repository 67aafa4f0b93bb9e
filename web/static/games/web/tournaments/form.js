// The form that makes a tournament or edits one.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { Check, Field, Form, Select } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { Description, OverBy, SettingsFields, useSettings } from "./settings.js";

/** A time as a `datetime-local` field holds it. */
export function local(time) {
  const at = new Date(time);
  return new Date(at - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** `from` has any of a tournament's fields. `onSubmit` gets the request's body, and the form's own fields. */
export function TournamentForm({ book, from, wordsOnly, submit, onSubmit, children }) {
  const settings = useSettings(book, from), firstStart = from.starts_at ? local(from.starts_at) : "";
  const [chosen, setChosen] = useKept("tournament", {
    name: from.name ?? "", timed: Boolean(firstStart), start: firstStart, listed: from.visibility === "public",
  });
  const choose = (name, value) => setChosen({ ...chosen, [name]: value });
  const { name, timed, start, listed } = chosen;
  // The field drops a time's seconds, which is no edit.
  const starts_at = timed && Date.parse(start) ? (start === firstStart ? from.starts_at : new Date(start).toISOString()) : null;
  const body = wordsOnly
    ? { name, description: settings.plan.description }
    : { ...settings.plan, name, starts_at, visibility: listed ? "public" : "private" };

  return html`<div class="card"><${Form} onSubmit=${(fields) => !settings.conflict && onSubmit(body, fields)} submit=${submit}>
    <${Field} label=${t("Name")} name="name" maxlength="80" placeholder=${t("Friday night")} autocomplete="off" required
      value=${name} onInput=${({ target }) => choose("name", target.value)} />
    <${Description} settings=${settings} />
    ${!wordsOnly && html`<${SettingsFields} settings=${settings}>
      <${Select} label=${t("Starts")} options=${[[false, t("When I say")], [true, t("At a set time")]]} value=${timed} onPick=${(value) => choose("timed", value)} />
      ${timed && html`<${Field} label=${t("Start time")} hint=${t("In your time zone. You can still start it sooner.")} type="datetime-local"
        max="9999-12-31T23:59" value=${start} onInput=${({ target }) => choose("start", target.value)} required />`}
      ${!from.club && html`<${Check} label=${t("Public: anyone may enter and watch")} checked=${listed} onChange=${({ target }) => choose("listed", target.checked)} />`}
    <//><${OverBy} plan=${body} />`}
    ${children}
  <//></div>`;
}
