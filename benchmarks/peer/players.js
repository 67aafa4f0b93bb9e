// Plays games against the peer's server: node players.js PORT CLIENTS GAMES
// Prints the seconds taken and each move's latency, as JSON. The policy is that of tables.py.
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { game, total } = require("./game");

const [port, clients, games] = process.argv.slice(2).map(Number);
const server = `http://127.0.0.1:${port}`;
const lobby = new LobbyClient({ server });

function connect(matchID, playerID, credentials) {
  const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"] } });
  const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
  const seat = { client, state: null, waiting: null };
  client.subscribe((state) => {
    seat.state = state;
    seat.waiting?.();
  });
  client.start();
  return seat;
}

function reaches(seat, stateID) {
  return new Promise((resolve) => {
    seat.waiting = () => seat.state?._stateID >= stateID && resolve();
    seat.waiting();
  });
}

// Both players join before either connects; otherwise the clients hang.
async function layTable() {
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: 2 });
  const joined = [];
  for (const playerID of ["0", "1"]) {
    joined.push(await lobby.joinMatch(game.name, matchID, { playerID, playerName: playerID }));
  }
  const seats = [];
  for (const { playerID, playerCredentials } of joined) {
    seats.push(connect(matchID, playerID, playerCredentials));
    await reaches(seats.at(-1), 0);
  }
  return seats;
}

async function play(seats, run) {
  let state = seats[0].state;
  while (!state.ctx.gameover && !run.over) {
    const mover = seats[state.ctx.currentPlayer];
    await reaches(mover, state._stateID);
    const quantity = (state.G.bids.at(-1)?.quantity ?? 0) + 1;
    const sentAt = performance.now();
    if (quantity > Math.floor(total(state.G.counts) / 3) + 1) mover.client.moves.call();
    else mover.client.moves.bid(quantity, 4);
    await reaches(mover, state._stateID + 1);
    if (!run.over) run.ms.push(performance.now() - sentAt);
    state = mover.state;
  }
}

async function main() {
  const tables = [];
  while (tables.length < games) {
    tables.push(...(await Promise.all(Array.from({ length: clients }, layTable))));
  }
  const run = { ms: [], over: false, seconds: 0 };
  const began = performance.now();
  const client = async () => {
    while (tables.length) await play(tables.pop(), run);
    // The clock stops when the first client runs out, so all of it is under full load.
    run.seconds ||= (performance.now() - began) / 1000;
    run.over = true;
  };
  await Promise.all(Array.from({ length: clients }, client));
  process.stdout.write(JSON.stringify(run), () => process.exit());
}

main();
