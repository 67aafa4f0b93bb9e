// The reader's own clubs and invitations, and the public clubs.
import { t, tc } from "../core/language.js";
import { usePages } from "../core/loading.js";
import { setQuery } from "../core/route.js";
import { session } from "../core/session.js";
import { html } from "../core/ui.js";
import { Field, Form } from "../parts/forms.js";
import { List } from "../parts/lists.js";
import { clubInvitationRows, useMyClubs } from "../parts/my-clubs.js";
import { ROLES, memberCount } from "./words.js";

function clubRow({ id, name, description, members, you }) {
  const part = you?.requested ? t("Asked to join") : ROLES[you?.role];
  return html`<li key=${id}><a class="game-row club-row" href=${`#/clubs/${id}`}>
    <strong dir="auto">${name}</strong>
    <span class="grow"><small>${memberCount(members)}</small>${description && html`<small class="gist" dir="auto">${description}</small>`}</span>
    <span class="state">${part && html`<span class="tag">${part}</span>`}</span>
  </a></li>`;
}

function Mine() {
  const source = useMyClubs(), invitations = clubInvitationRows(source);
  const joined = { ...source, data: source.data?.filter(({ you }) => !you.invited) };
  return html`
    ${invitations.length > 0 && html`<section class="card waiting-for-you"><h2>${t("Invitations")}</h2><ul class="rows">${invitations}</ul></section>`}
    <section class="card"><h2>${t("My clubs")}</h2>
      <${List} source=${joined} row=${clubRow} empty=${t("You are in no club yet. Join one by its link, find one below, or make your own.")} />
    </section>`;
}

export function Clubs({ query }) {
  const search = query.get("search") ?? "", listed = usePages("/clubs", { search, limit: 20 });
  return html`<div class="narrow wide">
    <div class="row spread"><h1>${t("Clubs")}</h1><a class="button primary" href="#/clubs/new">${t("Make a club")}</a></div>
    ${session.get() && html`<${Mine} />`}
    <section class="card"><h2>${t("Public clubs")}</h2>
      <${Form} submit=${t("Find")} look="" layout="inline" onSubmit=${({ words }) => setQuery({ search: words.trim() })}>
        <${Field} label=${t("Find a club")} name="words" type="search" maxlength="100" autocomplete="off" defaultValue=${search}
          onInput=${({ target }) => target.value || setQuery({})} />
      <//>
      <${List} source=${listed} row=${clubRow} empty=${search ? t("No public club has those words.") : tc("clubs", "There are none yet.")} />
    </section>
  </div>`;
}
