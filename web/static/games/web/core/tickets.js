// Quick-match tickets, followed from whichever screen is open until they match or expire.
import { api, randomHex } from "./api.js";
import { oneAtATime } from "./loading.js";
import { SAME_TAP_MS, mayHaveWorked } from "./once.js";
import { session } from "./session.js";
import { signal } from "./signal.js";
import { note, recall, remember } from "./storage.js";
import { news } from "./stream.js";

const CHOICES = ["max_seats", "rules", "turn_seconds", "allow_vacation"];

/** The player's tickets that are waiting, or that expired and have not been dismissed. */
export const searches = signal([]);
/** The id of the latest game in play that one of them led to. */
export const matched = signal(null);

const choicesOf = (ticket) => Object.fromEntries(CHOICES.map((name) => [name, ticket[name]]));
const alike = (one, other) => CHOICES.every((name) => one[name] === other[name]);

// A stub is this browser's half of a ticket. It has no `id` until the server is known to hold the other.
const shelf = () => `tickets.${session.get()?.player.id}`;
const stubs = () => recall(shelf()) ?? [];
const discard = ({ key }) => remember(shelf(), stubs().filter((stub) => stub.key !== key));
const keep = (stub) => remember(shelf(), [...stubs().filter(({ key }) => key !== stub.key), stub]);
const belongs = (stub, ticket) => (stub.id ? stub.id === ticket.id : stub.entropy === ticket.entropy);

async function arrive(stub, gameId) {
  const { fairness, status } = await api.get(`/games/${gameId}`);
  const { entropy, commitment } = stub;
  // The game has the seed of its last ticket. The others gave their entropy without seeing that one.
  if (entropy) note(gameId, fairness.commitment === commitment ? { entropy, commitment, blind: false, late: false } : { entropy, blind: true });
  discard(stub);
  if (status === "active") matched.set(gameId);
}

/** The list holds only those that are waiting or matched. */
const unlisted = ({ id }) => api.get(`/matchmaking/${id}`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

async function compare() {
  const mine = shelf(), listed = await api.all("/matchmaking"), shown = [];
  if (shelf() !== mine) return;
  for (const ticket of listed) {
    const fromElsewhere = ticket.status === "waiting" && !stubs().some((stub) => belongs(stub, ticket));
    if (fromElsewhere) keep({ key: ticket.id, id: ticket.id });
  }
  for (const stub of stubs()) {
    const ticket = stub.expired ?? listed.find((each) => belongs(stub, each)) ?? (stub.id && (await unlisted(stub)));
    if (ticket?.game) {
      await arrive(stub, ticket.game);
    } else if (ticket && ticket.status !== "cancelled") {
      keep({ ...stub, id: ticket.id, expired: ticket.status === "expired" ? ticket : null });
      shown.push(ticket);
    } else if (stub.id || Date.now() - stub.at > SAME_TAP_MS) {
      discard(stub);
    }
  }
  if (shelf() === mine) searches.set(shown);
}

// oneAtATime stops for good at a rejection, so a failure passes through it as a value.
const inTurn = oneAtATime(() => compare().catch((error) => error));

export async function review() {
  const error = await inTurn();
  if (error) throw error;
}

export function dismiss({ id }) {
  stubs().filter((stub) => stub.id === id).forEach(discard);
  searches.set(searches.get().filter((ticket) => ticket.id !== id));
}

async function newStub(choices) {
  const { commitment } = await api.post("/matchmaking/commitment");
  return { ...choices, commitment, entropy: randomHex(), key: randomHex(), at: Date.now() };
}

/** Queues, unless an earlier tap turns out to have done so. */
export async function findGame(wanted) {
  const before = matched.get(), choices = choicesOf(wanted);
  await review();
  const same = searches.get().filter((ticket) => alike(ticket, choices));
  if (matched.get() !== before || same.some(({ status }) => status === "waiting")) return;

  const stub = stubs().find((each) => !each.id && alike(each, choices)) ?? (await newStub(choices));
  keep(stub);
  try {
    const { id } = await api.post("/matchmaking", { ...choices, entropy: stub.entropy }, { key: stub.key });
    if (stubs().some(({ key }) => key === stub.key)) keep({ ...stub, id });
  } catch (error) {
    if (!mayHaveWorked(error)) discard(stub);
    throw error;
  }
  same.forEach(dismiss);
  await review();
}

session.watch(() => searches.set([]));
news.watch(({ name }) => {
  if (["match", "maintenance", "check"].includes(name) && stubs().some(({ expired }) => !expired)) inTurn();
});
