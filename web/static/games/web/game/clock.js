// Why a turn's clock has stopped, or has gained time.
import { t } from "../core/language.js";
import { html } from "../core/ui.js";
import { date } from "../core/words.js";
import { roughly } from "../parts/clock-words.js";

function pause(view, log) {
  const { seat, player, away_until } = view.seats[view.turn.seat];
  if (away_until) {
    const values = { name: player.username, date: date(away_until) };
    return seat === view.you?.seat
      ? t("The clock is paused while you are on vacation, until {date}.", values)
      : t("The clock is paused while {name} is on vacation, until {date}.", values);
  }
  const reason = log.findLast(({ type }) => type === "clock_paused")?.data.reason;
  return reason === "maintenance" ? t("The operator has paused all clocks for maintenance, with no end set.") : null;
}

function credit(log) {
  const turn = log.slice(log.findLastIndex(({ type }) => type === "bid_placed" || type === "round_started"));
  const seconds = turn
    .filter(({ type, data }) => type === "deadline_extended" && data.reason === "outage")
    .reduce((sum, { data }) => sum + data.seconds, 0);
  return seconds ? t("The server was down, so this turn got {time} back.", { time: roughly(seconds) }) : null;
}

export function ClockNote({ view, log }) {
  const text = view.turn.deadline ? credit(log) : pause(view, log);
  return html`<p class="muted" role="status">${text}</p>`;
}
