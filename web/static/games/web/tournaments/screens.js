// Which tournament screen an address shows.
import { t } from "../core/language.js";
import { later } from "../core/later.js";
import { Tournaments } from "./lists.js";

const EditTournament = later(() => import("./edit.js"), "EditTournament");
const NewTournament = later(() => import("./new.js"), "NewTournament");
const TournamentPage = later(() => import("./page.js"), "TournamentPage");
const Projector = later(() => import("./projector.js"), "Projector");

export const TOURNAMENT_SCREENS = [
  { at: /^\/tournaments$/, title: t("Tournaments"), screen: Tournaments },
  { at: /^\/tournaments\/new$/, title: t("New tournament"), screen: NewTournament, seated: true },
  { at: /^\/tournaments\/([\w-]+)$/, title: t("Tournament"), screen: TournamentPage },
  { at: /^\/tournaments\/([\w-]+)\/edit$/, title: t("Edit the tournament"), screen: EditTournament, seated: true },
  { at: /^\/tournaments\/([\w-]+)\/projector$/, title: t("Projector"), screen: Projector },
];
