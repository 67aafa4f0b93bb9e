// What the generated types check. Each line under @ts-expect-error is a mistake that they catch.
import type { components, webhooks } from "./api.js";

type Schemas = components["schemas"];

// An event of a game's log, its stream or its export.
export function describe(event: Schemas["GameEvent"]): string {
  switch (event.type) {
    case "bid_placed":
      // @ts-expect-error A bid has no winner.
      event.data.winner;
      return `Seat ${event.data.seat + 1} bids ${event.data.quantity} of face ${event.data.face}`;
    case "game_finished":
      return `Seat ${event.data.winner} wins`;
    // @ts-expect-error There is no such type.
    case "bid_palced":
    default:
      // A later server may send types that are not listed, so always keep a default.
      return "";
  }
}

type Hook = webhooks[keyof webhooks]["post"]["requestBody"]["content"]["application/json"];

export function describeHook(hook: Hook): string {
  switch (hook.type) {
    case "your_turn":
      // @ts-expect-error Only a game_event holds an event.
      hook.data.event;
      return `Turn ${hook.data.turn.toFixed()} is yours`;
    case "game_event":
      return describe(hook.data.event);
    default:
      return "";
  }
}

// A message of /me/stream: its name as `type`, and its parsed `data`.
type Mine = Schemas["MyStreamEvents"];
type News = { [Name in keyof Mine]: { type: Name; data: Mine[Name] } }[keyof Mine];

export function describeNews(news: News): string {
  switch (news.type) {
    case "message":
      // @ts-expect-error A message has no seats.
      news.data.seats;
      return news.data.text;
    default:
      return "";
  }
}

export function cameTooLate(problem: Schemas["Problem"]): boolean {
  // @ts-expect-error The code is misspelt.
  if (problem.code === "stale_trun") return true;
  return problem.code === "stale_turn" || problem.code === "game_not_active";
}
