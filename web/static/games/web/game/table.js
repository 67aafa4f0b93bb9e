// All of a table that an invited visitor does not see at first. It comes in one piece, so no game stops for want of a part.
export { TournamentLine } from "../tournaments/at-table.js";
export { Invite } from "./invite.js";
export { Playing } from "./playing.js";
export { Replay } from "./replay.js";
export { Result } from "./result.js";
export { Talk } from "./talk.js";
