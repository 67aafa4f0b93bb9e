// The first screen: who is waiting for you, then ways to start and your other games.
import { t } from "../core/language.js";
import { usePages } from "../core/loading.js";
import { guestsAllowed, session } from "../core/session.js";
import { html } from "../core/ui.js";
import { makeTable } from "../game/seating.js";
import { Cup, Die } from "../parts/dice.js";
import { Entry, ensurePlayer } from "../parts/entry.js";
import { Action } from "../parts/forms.js";
import { KeepAccount } from "../parts/keep-account.js";
import { LanguageSwitch } from "../parts/language-switch.js";
import { List, Pending, gameRow } from "../parts/lists.js";
import { ManagedTables } from "../parts/managed-tables.js";
import { MyClubs, useMyClubs } from "../parts/my-clubs.js";
import { Removals } from "../parts/removals.js";
import { Searches } from "../parts/searches.js";
import { WaitingForYou } from "../parts/waiting-for-you.js";
import { EveryGuide, GuideOffer } from "../practice/guides.js";
import { MyTournaments, useCurrentTournaments } from "../tournaments/lists.js";

const WAYS = [
  ["/new/bots", 1, t("Against bots"), t("Pick how many, and how sharp.")],
  ["/new", 2, t("With friends"), t("Set the rules and share a link.")],
  ["/match", 3, t("Quick match"), t("Meet someone near your rating.")],
  ["/lobby", 4, t("Lobby"), t("Join an open table, or watch one.")],
  ["/puzzles", 1, t("Puzzles"), t("Solve today's, or practise your own mistakes.")],
  ["/tournaments", 5, t("Tournaments"), t("Enter one, or run a games night or a league.")],
  ["/clubs", 6, t("Clubs"), t("Play with the same people every week, for a season.")],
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
    <${Hero} title=${t("Five dice. One cup. Trust nobody.")}>
      <p>${t("Bid on what the whole table holds, while seeing only your own hand. Raise, bluff, or call liar.")}</p>
      <div class="row">
        ${guestsAllowed && html`<${Action} look="primary big" run=${ensurePlayer}>${t("Play as a guest")}<//>`}
        <a href="#/help">${t("How to play")}</a>
      </div>
    <//>
    <${Entry} />
    <div class="card"><${LanguageSwitch} /></div>
    ${guestsAllowed && html`<${EveryGuide} />`}
  </div>`;
}

export function Home() {
  const { player } = session.get();
  const games = usePages("/me/games", { limit: 20 }, (name) => name === "game");
  const invitations = usePages("/me/invitations", {}, (name) => name === "invitation" || name === "invitation_closed");
  const tournaments = useCurrentTournaments(), clubs = useMyClubs();
  // What comes first depends on all four, and nothing should move under a finger as they arrive.
  const awaited = [games, invitations, tournaments, clubs].find(({ data, error }) => !data && !error);
  if (awaited) return html`<${Pending} source=${awaited} />`;
  const turns = games.data?.filter((game) => game.your_turn) ?? [];
  const others = { ...games, data: games.data?.filter((game) => !game.your_turn) };
  return html`<div class="stack">
    <${WaitingForYou} turns=${turns} invitations=${invitations} tournaments=${tournaments} clubs=${clubs} />
    <${Removals} />
    <${Searches} />
    <${Hero} title=${t("Your cup is waiting, {name}.", { name: html`<bdi>${player.username}</bdi>` })}>
      <div class="row">
        <${Action} look="primary big" run=${playNow}>${t("Play two bots now")}<//>
      </div>
    <//>
    <${KeepAccount} />
    <${MyTournaments} source=${tournaments} withInvitations=${false} />
    <${MyClubs} source=${clubs} />
    ${games.data?.length === 0 && html`<${GuideOffer} />`}
    <nav class="starts" aria-label=${t("Start a game")}>
      ${WAYS.map(([path, face, title, text]) =>
        html`<a class="card" href=${`#${path}`}><${Die} face=${face} /><strong>${title}</strong><small>${text}</small></a>`)}
    </nav>
    <${EveryGuide} />
    <${ManagedTables} />
    <section class="card"><h2>${t("My games")}</h2><${List} source=${others} row=${gameRow} empty=${turns.length ? t("No other games.") : t("No games yet.")} /></section>
  </div>`;
}
