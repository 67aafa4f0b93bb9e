// The frame around every screen, and which screen an address shows.
import { CLUB_SCREENS } from "./clubs/screens.js";
import { api } from "./core/api.js";
import { t, tc, tn } from "./core/language.js";
import { fetchAhead, later } from "./core/later.js";
import "./core/typing.js";
import { useLoad } from "./core/loading.js";
import { followAccountsLanguage } from "./core/language-choice.js";
import { gamePath, route } from "./core/route.js";
import { contact, contactLink, siteName } from "./core/server.js";
import { session, suspendedToken } from "./core/session.js";
import { restore } from "./core/sign-in.js";
import { useSignal } from "./core/signal.js";
import { connected, followMyNews } from "./core/stream.js";
import "./core/theme.js";
import { html, render, useEffect, useLayoutEffect, useRef, useState } from "./core/ui.js";
import { fetchTable } from "./game/later.js";
import "./game/outbox.js";
import { GamePage } from "./pages/game.js";
import { Home, Welcome } from "./pages/home.js";
import { Announcements } from "./parts/announcements.js";
import { AtTable } from "./parts/at-table.js";
import { Die } from "./parts/dice.js";
import { Maintenance } from "./parts/maintenance.js";
import { Menu } from "./parts/menu.js";
import { NameReset } from "./parts/name-reset.js";
import { Parting } from "./parts/parting.js";
import { SiteNotice } from "./parts/site-notice.js";
import { Suspension } from "./parts/suspension.js";
import { TOURNAMENT_SCREENS } from "./tournaments/screens.js";

const Help = later(() => import("./pages/help.js"), "Help");
const Lobby = later(() => import("./pages/lobby.js"), "Lobby");
const QuickMatch = later(() => import("./pages/match.js"), "QuickMatch");
const NewTable = later(() => import("./pages/new-table.js"), "NewTable");
const Leaderboard = later(() => import("./pages/players.js"), "Leaderboard");
const Profile = later(() => import("./pages/players.js"), "Profile");
const Settings = later(() => import("./pages/settings.js"), "Settings");
const NotFound = () => html`<div class="narrow"><h1>${t("Nothing here")}</h1><p><a href="#/">${t("Back to your games")}</a></p></div>`;

const SCREENS = [
  { at: /^\/$/, title: tc("screen", "Play"), screen: Home, seated: true },
  { at: /^\/games\/([\w-]+)(\/replay)?$/, title: t("Table"), screen: GamePage },
  { at: /^\/new(\/bots)?$/, title: t("New table"), screen: NewTable, seated: true },
  { at: /^\/match$/, title: t("Quick match"), screen: QuickMatch, seated: true },
  { at: /^\/lobby$/, title: t("Lobby"), screen: Lobby },
  { at: /^\/leaderboard$/, title: t("Leaderboard"), screen: Leaderboard },
  { at: /^\/players\/([\w-]+)$/, title: t("Profile"), screen: Profile },
  { at: /^\/puzzles(?:\/(next|mistakes))?$/, title: t("Puzzles"), screen: later(() => import("./puzzles/page.js"), "Puzzles"), seated: true },
  { at: /^\/progress$/, title: t("Your progress"), screen: later(() => import("./progress/page.js"), "Progress"), seated: true },
  { at: /^\/settings$/, title: t("Settings"), screen: Settings, seated: true },
  { at: /^\/help$/, title: t("How to play"), screen: Help },
  ...TOURNAMENT_SCREENS,
  ...CLUB_SCREENS,
  { at: /^/, title: t("Not found"), screen: NotFound },
];
const LINKS = [["/", tc("screen", "Play")], ["/lobby", t("Lobby")], ["/tournaments", t("Events")], ["/clubs", t("Clubs")], ["/leaderboard", t("Leaders")], ["/help", t("Help")]];
const FETCH_AHEAD_MS = 2000;

function App() {
  const { path, query } = useSignal(route), token = useSignal(session)?.token, online = useSignal(connected);
  const { at, title, screen, seated } = SCREENS.find((each) => each.at.test(path));
  const suspended = useSignal(suspendedToken) === token;
  const main = useRef(), first = useRef(true);
  const [drawn, setDrawn] = useState(false);
  const counted = useLoad(
    async () => (token && !suspended ? api.all("/me/games", { turn: "mine" }) : []),
    [token, suspended],
    (name) => name === "game",
  ).data, turns = counted ?? [];
  const elsewhere = turns.filter(({ id }) => !path.includes(id));
  const waiting = tn("{count} waiting for your move", "{count} waiting for your move", { count: elsewhere.length });

  // The screen's own requests go first, as a browser makes only six at a time.
  useEffect(() => setDrawn(true), []);
  useEffect(() => (token && !suspended ? followMyNews() : undefined), [token, suspended]);
  useEffect(() => {
    if (token && !suspended) followAccountsLanguage();
  }, [token, suspended]);
  useEffect(() => {
    document.title = turns.length
      ? t("({count}) Your turn · {page} · {site}", { site: siteName, count: turns.length, page: title })
      : t("{page} · {site}", { site: siteName, page: title });
  }, [title, turns.length]);
  // After every count, since a push may have set the badge meanwhile.
  useEffect(() => {
    if (counted) navigator.setAppBadge?.(counted.length).catch(() => {});
  }, [counted]);
  useLayoutEffect(() => {
    if (!first.current) main.current.focus({ preventScroll: true });
    first.current = false;
    scrollTo(0, 0);
  }, [path, token]);

  return html`
    <header>
      <button class="skip" onClick=${() => main.current.focus()}>${t("Skip to content")}</button>
      <a class="brand" href="#/"><${Die} face=${5} /><span>${siteName}</span></a>
      <${Menu} links=${token ? [...LINKS, ["/settings", t("Settings")], ["/progress", t("Progress")]] : LINKS} path=${path}>
        ${path !== "/" && elsewhere.length > 0 && html`<a class="tag gold" href=${`#${gamePath(elsewhere[0].id)}`}
          aria-label=${waiting}><span class="cramped">${elsewhere.length}</span><span class="roomy">${waiting}</span></a>`}
      <//>
    </header>
    <div role="status" class="connection">${!online && !suspended && html`<p>${t("Connection lost. Reconnecting…")}</p>`}</div>
    <${Maintenance} following=${Boolean(token) && !suspended} />
    <${SiteNotice} />
    <main ref=${main} tabindex="-1" aria-label=${title}>
      <${Parting} />
      ${drawn && token && !suspended && html`<${NameReset} key=${token} />`}
      ${drawn && token && !suspended && html`<${Announcements} key=${`news ${token}`} path=${path} />`}
      <${suspended ? Suspension : seated && !token ? Welcome : screen} key=${`${path} ${token}`} parts=${path.match(at).slice(1)} query=${query} />
      ${screen === GamePage && token && !suspended && html`<${AtTable} key=${`at ${path} ${token}`} id=${path.match(at)[1]} />`}
    </main>
    <footer>
      <a href="/privacy">${t("Privacy")}</a><a href="/terms">${t("Terms")}</a>
      ${contact && html`<a href=${contactLink}>${t("Contact")}</a>`}<a href="/docs">${t("API reference")}</a>
    </footer>`;
}

restore().then(() => render(html`<${App} />`, document.getElementById("app")));
setTimeout(() => {
  fetchTable();
  fetchAhead(() => import("./pages/lobby.js"));
}, FETCH_AHEAD_MS);
