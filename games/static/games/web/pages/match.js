// Quick match: queue, wait, and go to the table.
import { api } from "../core/api.js";
import { useLoad } from "../core/loading.js";
import { gamePath, go } from "../core/route.js";
import { html, useEffect, useRef, useState } from "../core/ui.js";
import { capital, date, duration } from "../core/words.js";
import { Preset, TurnLength, numbers } from "../parts/choices.js";
import { Action, Form, Select } from "../parts/forms.js";
import { Pending } from "../parts/lists.js";
import { useRuleBook } from "../parts/rules.js";

export function QuickMatch() {
  const rules = useRuleBook();
  const tickets = useLoad(() => api.all("/matchmaking"), [], (name) => name === "match");
  const [wanted, setWanted] = useState({ max_seats: 2, rules: "classic", turn_seconds: 60 });
  const awaited = useRef(new Set());
  const waiting = tickets.data?.filter(({ status }) => status === "waiting") ?? [];

  useEffect(() => {
    for (const { id } of waiting) awaited.current.add(id);
    const matched = tickets.data?.find(({ id, game }) => game && awaited.current.has(id));
    if (matched) go(gamePath(matched.game));
  }, [tickets.data]);

  async function queue() {
    awaited.current.add((await api.post("/matchmaking", wanted)).id);
    await tickets.reload();
  }

  if (!rules.data) return html`<${Pending} source=${rules} />`;
  const bind = (name) => ({ value: wanted[name], onPick: (value) => setWanted({ ...wanted, [name]: value }) });
  return html`<div class="narrow">
    <h1>Quick match</h1>
    <div class="stack" aria-live="polite">${waiting.map((ticket) => html`<div class="card row searching" key=${ticket.id}>
      <span class="grow"><strong>Looking for opponents…</strong>
        <small>${ticket.max_seats} players · ${capital(ticket.rules)} · ${duration(ticket.turn_seconds)} a turn · until ${date(ticket.expires_at)}</small>
      </span>
      <${Action} run=${() => api.delete(`/matchmaking/${ticket.id}`).finally(tickets.reload)}>Stop looking<//>
    </div>`)}</div>
    <div class="card"><${Form} onSubmit=${queue} submit="Find a game">
      <p class="muted">You meet players who make the same three choices, and the game starts at once. It is rated unless a guest plays.</p>
      <${Select} label="Players" options=${numbers(2, 10)} ...${bind("max_seats")} />
      <${TurnLength} ...${bind("turn_seconds")} />
      <${Preset} book=${rules.data} ...${bind("rules")} />
    <//></div>
  </div>`;
}
