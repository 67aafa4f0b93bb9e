// Stand-ins for the parts of a table that are fetched after the first screen.
import { fetchAhead, later } from "../core/later.js";

const table = () => import("./table.js");

export const fetchTable = () => fetchAhead(table);
export const Invite = later(table, "Invite");
export const Playing = later(table, "Playing");
export const Replay = later(table, "Replay");
export const Result = later(table, "Result");
export const Talk = later(table, "Talk");
export const TournamentLine = later(table, "TournamentLine");
