// Making a tournament: afresh, for a club (`club`, and perhaps `season`), or as a copy (`again`).
import { api, now } from "../core/api.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { once } from "../core/once.js";
import { go, tournamentPath } from "../core/route.js";
import { html } from "../core/ui.js";
import { Check } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { useRuleBook } from "../parts/rules.js";
import { TournamentForm } from "./form.js";

const MOST_INVITED = 1000;

/** The next time to come on the same day of the week, at the same local time. */
function weeksOn(time) {
  const next = new Date(time);
  do next.setDate(next.getDate() + 7); while (next <= now());
  return next.toISOString();
}

async function startingPoint({ again, club }) {
  if (again) {
    const past = await api.get(`/tournaments/${encodeURIComponent(again)}`);
    return { ...past, starts_at: past.starts_at && weeksOn(past.starts_at) };
  }
  if (!club) return {};
  const { id, name, rules, clock } = await api.get(`/clubs/${encodeURIComponent(club)}`);
  return { club: id, club_name: name, rules, clock };
}

async function inviteSamePlayers(past, made) {
  const rows = await api.all(`/tournaments/${past.id}/standings`, { limit: 100 });
  const welcome = ({ player, withdrawn_because }) => !["bot", "deleted"].includes(player.kind) && !["removed", "operator"].includes(withdrawn_because);
  const usernames = rows.filter(welcome).slice(0, MOST_INVITED).map(({ player }) => player.username);
  if (usernames.length) await api.post(`/tournaments/${made.id}/invitations`, { usernames });
}

export function NewTournament({ query }) {
  const { again, club, season } = Object.fromEntries(query);
  const rules = useRuleBook(), start = useLoad(() => startingPoint({ again, club }), [again, club]), from = start.data;
  if (!rules.data || !from) return html`<${Pending} source=${from ? rules : start} />`;

  function create(plan, { invite }) {
    const body = { ...plan, club: from.club, season };
    return once(body, async (key) => {
      const made = await api.post("/tournaments", body, { key });
      // Its page shows who was invited, and can invite the rest.
      await (invite ? inviteSamePlayers(from, made) : Promise.resolve()).finally(() => go(tournamentPath(made.id)));
    });
  }
  return html`<div class="narrow">
    <h1>${t("Make a tournament")}</h1>
    ${from.club && html`<p class="muted">${t("Only members of {club} can see and enter it.", { club: html`<bdi>${from.club_name}</bdi>` })}</p>`}
    <${TournamentForm} book=${rules.data} from=${from} submit=${t("Make the tournament")} onSubmit=${create}>
      ${from.entrants > 0 && html`<${Check} name="invite" defaultChecked label=${t("Invite the same players")} />`}
    <//>
  </div>`;
}
