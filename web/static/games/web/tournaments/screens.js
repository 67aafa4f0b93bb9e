// Which tournament screen an address shows.
import { Tournaments } from "./lists.js";
import { NewTournament } from "./new.js";
import { TournamentPage } from "./page.js";
import { Projector } from "./projector.js";

export const TOURNAMENT_SCREENS = [
  { at: /^\/tournaments$/, title: "Tournaments", screen: Tournaments },
  { at: /^\/tournaments\/new$/, title: "New tournament", screen: NewTournament, seated: true },
  { at: /^\/tournaments\/([\w-]+)$/, title: "Tournament", screen: TournamentPage },
  { at: /^\/tournaments\/([\w-]+)\/projector$/, title: "Projector", screen: Projector },
];
