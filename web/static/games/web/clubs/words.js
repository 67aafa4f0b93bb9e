// Clubs and seasons in plain words.
import { locale, t, tc, tn } from "../core/language.js";
import { html } from "../core/ui.js";
import { zoneWords } from "../parts/time-zones.js";

export const ROLES = { owner: tc("club role", "Owner"), organiser: tc("club role", "Organiser"), member: tc("club role", "Member") };
export const SEASON_STATUSES = { active: tc("season", "Under way"), paused: tc("season", "Paused"), finished: tc("season", "Finished") };
export const TIE_RULE = t("A tie goes to the better best evening, then the better second best, and so on, dropped ones included.");

const DAY_AND_TIME = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" };

export const memberCount = (count) => tn("{count} member", "{count} members", { count });
/** A moment on the reader's own clock, with its day of the week. */
export const evening = (at) => html`<bdi>${new Date(at).toLocaleString(locale, DAY_AND_TIME)}</bdi>`;
/** A date and time with no zone, as a number for which every day has 24 hours. */
export const wallTime = (local) => Date.parse(`${local}Z`);
export const wallWords = (time, options) => new Date(time).toLocaleString(locale, { ...options, timeZone: "UTC" });

export function patternWords({ first_at, every_days, time_zone }) {
  const first = wallTime(first_at);
  const values = { weekday: wallWords(first, { weekday: "long" }), time: wallWords(first, { timeStyle: "short" }), zone: zoneWords(time_zone) };
  return every_days % 7
    ? tn("Every day at {time} ({zone}).", "Every {count} days at {time} ({zone}).", { ...values, count: every_days })
    : tn("Every {weekday} at {time} ({zone}).", "Every {count} weeks, on {weekday} at {time} ({zone}).", { ...values, count: every_days / 7 });
}

export const countingWords = (best) => (best
  ? tn("Each player's best result counts.", "Each player's best {count} results count.", { count: best })
  : t("Every result counts."));
