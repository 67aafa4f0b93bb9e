// A club's members, and its organisers' say over roles, removal and bars.
import { api } from "../core/api.js";
import { t, tc } from "../core/language.js";
import { setQuery } from "../core/route.js";
import { session } from "../core/session.js";
import { html, useState } from "../core/ui.js";
import { Action, Field, Form } from "../parts/forms.js";
import { List, PlayerLink } from "../parts/lists.js";
import { useClub, usePeople } from "./feed.js";
import { Unseen } from "./frame.js";
import { ROLES, memberCount } from "./words.js";

const FIRST_FEW = 8, AT_A_GLANCE = 20;

export const seesInside = ({ role, view }) => Boolean(role) || view.visibility === "public";

const Member = ({ player, role }) => html`<span class="grow"><${PlayerLink} player=${player} /></span>
  ${role !== "member" && html`<span class="tag">${ROLES[role]}</span>`}`;

function Powers({ club, player: { id, username: name }, role }) {
  const own = id === session.get().player.id, owner = club.role === "owner";
  const giveRole = (to, text, ask) => to !== role && (owner || (own && to === "member")) &&
    html`<${Action} key=${to} ask=${own ? t("Step down? Only an owner can give you the role back.") : ask}
      run=${() => club.act("put", `/members/${id}`, { role: to })}>${text}<//>`;
  return html`<div class="row powers" role="group" aria-label=${name}>
    ${giveRole("member", t("Make a plain member"))}
    ${giveRole("organiser", t("Make an organiser"))}
    ${giveRole("owner", t("Make an owner"), t("Make {name} an owner? They can then remove you, or close the club.", { name }))}
    ${!own && html`
      <${Action} look="quiet" ask=${t("Remove {name}? They can join again as anyone could.", { name })} yes=${t("Yes, remove")}
        run=${() => club.act("delete", `/members/${id}`)}>${t("Remove")}<//>
      <${Action} look="quiet" ask=${t("Bar {name}? They are removed, and cannot join again until you lift the bar.", { name })} yes=${t("Yes, bar them")}
        run=${() => club.act("put", `/bars/${id}`, {})}>${tc("from a club", "Bar")}<//>`}
  </div>`;
}

function MemberRow({ club, player, role }) {
  const [open, setOpen] = useState(false);
  const managed = club.runs && (club.role === "owner" || role === "member" || player.id === session.get().player.id);
  return html`<li class="row person"><${Member} player=${player} role=${role} />
    ${managed && html`<button aria-expanded=${open} aria-label=${t("Manage {name}", { name: player.username })} onClick=${() => setOpen(!open)}>${t("Manage")}</button>`}
    ${managed && open && html`<${Powers} club=${club} player=${player} role=${role} />`}
  </li>`;
}

function Bars({ club }) {
  const source = usePeople(club, "/bars");
  async function bar({ username }, form) {
    const [player] = (await api.get("/players", { username: username.replace(/^\s*@/, "") })).results;
    if (!player) throw new Error(t("Nobody has these names: {names}", { names: username }));
    await club.act("put", `/bars/${player.id}`, {});
    form.reset();
  }
  const row = ({ player }) => html`<li key=${player.id} class="row person">
    <span class="grow"><${PlayerLink} player=${player} /></span>
    <${Action} label=${t("Lift the bar on {name}", { name: player.username })} run=${() => club.act("delete", `/bars/${player.id}`)}>${t("Lift the bar")}<//>
  </li>`;
  return html`<section class="card"><h2>${t("Barred")}</h2>
    <${List} source=${source} row=${row} empty=${t("Nobody is barred.")} />
    <${Form} onSubmit=${bar} submit=${t("Bar them")} look="" layout="inline">
      <${Field} label=${t("Their username")} name="username" autocapitalize="none" autocomplete="off" spellcheck=${false} required />
    <//>
  </section>`;
}

function Roster({ club, search }) {
  const source = usePeople(club, "/members", { search });
  return html`<section class="card"><h2>${memberCount(club.view.members)}</h2>
    ${(club.view.members > AT_A_GLANCE || search) && html`<${Form} submit=${t("Find")} look="" layout="inline" onSubmit=${({ name }) => setQuery({ search: name.trim() })}>
      <${Field} label=${t("Find a member")} name="name" type="search" maxlength="100" autocapitalize="none" autocomplete="off" defaultValue=${search}
        onInput=${({ target }) => target.value || setQuery({})} />
    <//>`}
    <${List} source=${source} row=${(each) => html`<${MemberRow} key=${each.player.id} club=${club} ...${each} />`} empty=${t("No member has such a name.")} />
  </section>`;
}

export function MembersPage({ parts: [id], query }) {
  const club = useClub(id);
  if (!club.view) return html`<${Unseen} source=${club} />`;
  return html`<div class="narrow">
    <div><a href=${`#${club.path}`}><bdi>${club.view.name}</bdi></a><h1>${t("Members")}</h1></div>
    ${seesInside(club)
      ? html`<${Roster} club=${club} search=${query.get("search") ?? ""} />`
      : html`<p class="muted">${t("That is for the club's members only. Join it first.")}</p>`}
    ${club.runs && html`<${Bars} club=${club} />`}
  </div>`;
}

export function SomeMembers({ club }) {
  const source = usePeople(club, "/members", { limit: FIRST_FEW });
  const onward = club.runs ? t("Manage members") : source.more && t("All members");
  return html`<section class="card"><h2>${t("Members")}</h2>
    <${List} source=${{ ...source, more: null }} row=${(each) => html`<li key=${each.player.id} class="row"><${Member} ...${each} /></li>`} />
    ${onward && html`<p><a href=${`#${club.path}/members`}>${onward}</a></p>`}
  </section>`;
}
