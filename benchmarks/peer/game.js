// Classic Liar's Dice for two, as a boardgame.io game.
const { INVALID_MOVE } = require("boardgame.io/core");

const total = (counts) => counts[0] + counts[1];

function deal(G, random) {
  G.hands = G.counts.map((count) => random.D6(count).sort());
  G.bids = [];
  G.lockedFace = null;
}

function bid({ G, playerID, events }, quantity, face) {
  const standing = G.bids.at(-1);
  const inRange = face >= 2 && face <= 6 && quantity >= 1 && quantity <= total(G.counts);
  const raises =
    !standing || face > standing.face || (face === standing.face && quantity > standing.quantity);
  if (!inRange || !raises || (G.lockedFace && face !== G.lockedFace)) return INVALID_MOVE;
  G.bids.push({ seat: Number(playerID), quantity, face });
  if (G.counts[playerID] === 1) G.lockedFace = face;
  events.endTurn();
}

function call({ G, playerID, events, random }) {
  const standing = G.bids.at(-1);
  if (!standing) return INVALID_MOVE;
  const count = G.hands.flat().filter((die) => die === 1 || die === standing.face).length;
  const loser = count >= standing.quantity ? Number(playerID) : standing.seat;
  G.lastRound = { hands: G.hands, count, loser };
  G.counts[loser] -= 1;
  if (G.counts[loser] === 0) return events.endGame({ winner: 1 - loser });
  deal(G, random);
  events.endTurn({ next: String(loser) });
}

exports.total = total;
exports.game = {
  name: "liars-dice",
  // Undo would keep, and store, more copies of the state.
  disableUndo: true,
  deltaState: process.env.PEER_DELTAS === "on",
  setup({ random }) {
    const G = { counts: [5, 5], lastRound: null };
    deal(G, random);
    return G;
  },
  playerView: ({ G, playerID }) => ({ ...G, hands: { [playerID]: G.hands[playerID] } }),
  moves: { bid: { move: bid, client: false }, call: { move: call, client: false } },
};
