// Plays one game through types generated from the OpenAPI document. See docs/clients/guide.md.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const baseUrl = "http://127.0.0.1:8000";

async function ok<T>(asked: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await asked;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

function choose(legal: Schemas["LegalMoves"], turn: number): Schemas["Move"] {
  const least = legal.bids[0];
  if (legal.call || !least) return { type: "call", turn };
  return { type: "bid", quantity: least.min, face: least.face, turn };
}

const { token } = await ok(createClient<paths>({ baseUrl }).POST("/api/v1/guests"));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

let view = await ok(api.POST("/api/v1/games", { body: { rules: "perudo" } }));
const path = { game_id: view.id };
view = await ok(api.POST("/api/v1/games/{game_id}/bots", { params: { path }, body: { level: "easy" } }));

while (view.turn) {
  if (view.you?.legal) {
    const params = { path, header: { "Idempotency-Key": crypto.randomUUID() } };
    const body = choose(view.you.legal, view.turn.number);
    const moved = api.POST("/api/v1/games/{game_id}/moves", { params, body });
    // Play may have moved on first, as when someone calls out of turn.
    const code: Schemas["Problem"]["code"] | undefined = (await moved).error?.code;
    const late: boolean = code === "stale_turn" || code === "game_not_active";
    view = await (late ? ok(api.GET("/api/v1/games/{game_id}", { params: { path } })) : ok(moved));
  } else {
    const query = { after: view.version, wait: 30 };
    await ok(api.GET("/api/v1/games/{game_id}/events", { params: { path, query } }));
    view = await ok(api.GET("/api/v1/games/{game_id}", { params: { path } }));
  }
}
console.log(`${view.seats.find(({ seat }) => seat === view.winner)?.player.username} wins`);
