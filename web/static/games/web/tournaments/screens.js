// Which tournament screen an address shows.
import { t } from "../core/language.js";
import { EditTournament } from "./edit.js";
import { Tournaments } from "./lists.js";
import { NewTournament } from "./new.js";
import { TournamentPage } from "./page.js";
import { Projector } from "./projector.js";

export const TOURNAMENT_SCREENS = [
  { at: /^\/tournaments$/, title: t("Tournaments"), screen: Tournaments },
  { at: /^\/tournaments\/new$/, title: t("New tournament"), screen: NewTournament, seated: true },
  { at: /^\/tournaments\/([\w-]+)$/, title: t("Tournament"), screen: TournamentPage },
  { at: /^\/tournaments\/([\w-]+)\/edit$/, title: t("Edit the tournament"), screen: EditTournament, seated: true },
  { at: /^\/tournaments\/([\w-]+)\/projector$/, title: t("Projector"), screen: Projector },
];
