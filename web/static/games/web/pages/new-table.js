// Making a table, for people, for a club's members or against bots.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { session } from "../core/session.js";
import { plainNames } from "../core/typing.js";
import { html, useId, useRef } from "../core/ui.js";
import { makeTable } from "../game/seating.js";
import { NoPrograms, numbers } from "../parts/choices.js";
import { Check, Form, Select, Trouble } from "../parts/forms.js";
import { useKept } from "../parts/kept-choices.js";
import { Pending } from "../parts/lists.js";
import { PaceChooser, TABLE_CLOCK, setupOf } from "../parts/paces.js";
import { RulesChooser, choiceOf, rulesOf } from "../parts/rules-chooser.js";
import { conflictIn, useRuleBook } from "../parts/rules.js";

export function NewTable({ parts: [bots], query }) {
  const id = query.get("club"), rules = useRuleBook();
  const club = useLoad(() => id && api.get(`/clubs/${encodeURIComponent(id)}`), [id]);
  if (!rules.data || (id && !club.data)) return html`<${Pending} source=${rules.data ? club : rules} />`;
  return html`<${TableForm} key=${id} book=${rules.data} bots=${bots} club=${club.data} />`;
}

function TableForm({ book, bots, club }) {
  const [chosen, setChosen] = useKept("table", { level: "normal", sit: true, names: "" });
  const [choice, setChoice] = useKept("rules", choiceOf(book, club?.rules));
  const [clock, setClock] = useKept("clock", { ...TABLE_CLOCK, ...club?.clock });
  const namesId = useId();
  const holdsSeats = useRef(Boolean(chosen.names) || !chosen.sit).current;
  const choose = (name, value) => setChosen((last) => ({ ...last, [name]: value }));
  const bind = (name) => ({ value: chosen[name], onPick: (value) => choose(name, value) });
  const tick = (name) => ({ checked: Boolean(chosen[name]), onChange: (event) => choose(name, event.target.checked) });
  const rules = rulesOf(book, choice);
  const conflict = conflictIn(book, rules);
  const guest = session.get().player.kind === "guest";
  const reserve = bots ? "" : plainNames(chosen.names).trim(), sit = Boolean(bots) || chosen.sit;
  // With names and no number, the server counts the seats. This count is only for the estimate of length.
  const fitted = reserve && !chosen.seats;
  const seats = fitted ? Math.min(10, Math.max(2, reserve.split(/[\s,;]+/).length + sit)) : chosen.seats || (bots ? 4 : 2);

  const create = ({ listed, rated, barred }) => !conflict && makeTable({
    ...(!fitted && { max_seats: seats }),
    ...(reserve && { reserve }),
    ...(!sit && { sit }),
    ...(club && { club: club.id }),
    visibility: listed ? "public" : "private",
    rules,
    ...setupOf(clock),
    rated: Boolean(rated),
    allow_programs: !barred,
  }, bots ? Array(seats - 1).fill(chosen.level) : []);

  return html`<div class="narrow">
    <h1>${bots ? t("Play against bots") : t("Make a table")}</h1>
    ${club && html`<p class="muted">${t("Only members of {club} can see it and sit down.", { club: html`<bdi>${club.name}</bdi>` })}</p>`}
    <div class="card"><${Form} onSubmit=${create} submit=${bots ? t("Start the game") : t("Make the table")}>
      <${RulesChooser} book=${book} choice=${choice} onChange=${setChoice} />
      <${Select} label=${t("Players")} hint=${sit ? t("Counting you.") : t("Not counting you.")} ...${bind("seats")} value=${fitted ? 0 : seats}
        options=${[...(reserve ? [[0, t("As many as are named")]] : []), ...numbers(2, 10)]} />
      ${bots && html`<${Select} label=${t("Bot level")} options=${book.bots.map(({ level, label }) => [level, label])}
        hint=${book.bots.find(({ level }) => level === chosen.level).description} ...${bind("level")} />`}
      ${!bots && html`<details open=${holdsSeats}><summary>${t("Hold seats, or make it for others")}</summary><div class="stack">
        <div class="field">
          <label for=${namesId}>${t("Hold seats for")}</label>
          <textarea id=${namesId} rows="3" autocapitalize="none" spellcheck=${false} aria-describedby=${`${namesId}-hint`}
            value=${chosen.names} onInput=${(event) => choose("names", event.target.value)}></textarea>
          <small id=${`${namesId}-hint`}>${t("Usernames, one to a line or parted by commas. Each is invited.")}</small>
        </div>
        <${Check} label=${t("I am not playing")} hint=${t("You manage the table and watch the game. You see nobody's dice.")}
          checked=${!sit} onChange=${(event) => choose("sit", !event.target.checked)} />
      </div></details>`}
      <${PaceChooser} table=${{ book, seats, rules, bots: bots ? seats - 1 : 0 }} clock=${clock} onChange=${setClock} />
      ${!bots && html`<${Check} name="rated" label=${t("Rated")} ...${tick("rated")} disabled=${guest && sit}
        hint=${guest && sit ? t("A guest's games are not rated. Set a password in Settings first.") : t("It counts towards ratings, unless a guest, a bot, a program or an app's player takes a seat.")} />`}
      ${!bots && html`<${NoPrograms} ...${tick("barred")} />`}
      ${!club && html`<${Check} name="listed" ...${tick("listed")} label=${bots ? t("Public: anyone may watch") : t("Public: list it in the lobby")} />`}
      <${Trouble} error=${conflict && { message: conflict.reason }} />
    <//></div>
  </div>`;
}
