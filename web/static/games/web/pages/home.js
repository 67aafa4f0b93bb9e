// The first screen: ways to start, then invitations and your games.
import { api } from "../core/api.js";
import { usePages } from "../core/loading.js";
import { gamePath } from "../core/route.js";
import { guestsAllowed, session } from "../core/session.js";
import { html } from "../core/ui.js";
import { makeTable } from "../game/seating.js";
import { Cup, Die } from "../parts/dice.js";
import { Entry, ensurePlayer } from "../parts/entry.js";
import { Action } from "../parts/forms.js";
import { KeepAccount } from "../parts/keep-account.js";
import { List, PlayerLink, gameRow } from "../parts/lists.js";
import { ManagedTables } from "../parts/managed-tables.js";
import { Removals } from "../parts/removals.js";
import { Terms } from "../parts/rules.js";
import { Searches } from "../parts/searches.js";
import { GuideOffer } from "../practice/first-round.js";
import { CurrentTournaments } from "../tournaments/lists.js";

const WAYS = [
  ["/new/bots", 1, "Against bots", "Pick how many, and how sharp."],
  ["/new", 2, "With friends", "Set the rules and share a link."],
  ["/match", 3, "Quick match", "Meet someone near your rating."],
  ["/lobby", 4, "Lobby", "Join an open table, or watch one."],
  ["/tournaments", 5, "Tournaments", "Enter one, or run a games night or a league."],
];

async function playNow() {
  await ensurePlayer();
  await makeTable({ max_seats: 3 }, ["easy", "normal"]);
}

function Hero({ title, children }) {
  return html`<section class="hero">
    <div><h1>${title}</h1>${children}</div>
    <div class="still-life"><${Cup} />${[5, 1, 5, 3].map((face) => html`<${Die} face=${face} />`)}</div>
  </section>`;
}

export function Welcome() {
  return html`<div class="welcome">
    <${Hero} title="Five dice. One cup. Trust nobody.">
      <p>Bid on what the whole table holds, while seeing only your own hand. Raise, bluff, or call liar.</p>
      <div class="row">
        ${guestsAllowed && html`<${Action} look="primary big" run=${ensurePlayer}>Play as a guest<//>`}
        <a href="#/help">How to play</a>
      </div>
    <//>
    <${Entry} />
  </div>`;
}

function Invitations() {
  const invitations = usePages("/me/invitations", {}, (name) => name === "invitation" || name === "invitation_closed");
  const row = ({ game, inviter }) => html`<li key=${game.id} class="row invitation">
    <span class="grow"><${PlayerLink} player=${inviter} /> invites you<${Terms} game=${game} /></span>
    <a class="button primary" href=${`#${gamePath(game.id)}`}>See the table</a>
    <${Action} run=${() => api.delete(`/me/invitations/${game.id}`).finally(invitations.reload)}>Decline<//>
  </li>`;
  return invitations.data?.length > 0 &&
    html`<section class="card"><h2>Invitations</h2><${List} source=${invitations} row=${row} /></section>`;
}

export function Home() {
  const { player } = session.get();
  const games = usePages("/me/games", { limit: 20 }, (name) => name === "game");
  return html`<div class="stack">
    <${Hero} title=${html`Your cup is waiting, <bdi>${player.username}</bdi>.`}>
      <div class="row">
        <${Action} look="primary big" run=${playNow}>Play two bots now<//>
      </div>
    <//>
    <${KeepAccount} />
    <${Removals} />
    <${Searches} />
    <${Invitations} />
    <${CurrentTournaments} />
    ${games.data?.length === 0 && html`<${GuideOffer} />`}
    <nav class="ways" aria-label="Start a game">
      ${WAYS.map(([path, face, title, text]) =>
        html`<a class="card" href=${`#${path}`}><${Die} face=${face} /><strong>${title}</strong><small>${text}</small></a>`)}
    </nav>
    <${ManagedTables} />
    <section class="card"><h2>My games</h2><${List} source=${games} row=${gameRow} empty="No games yet." /></section>
  </div>`;
}
