// The peer's server: node server.js PORT DATABASE_URL
const { PostgresStore } = require("bgio-postgres");
const { Server, SocketIO } = require("boardgame.io/server");
const { game } = require("./game");

const [port, databaseUrl] = process.argv.slice(2);
const server = Server({
  games: [game],
  db: new PostgresStore(databaseUrl, { logging: false, pool: { min: 16, max: 16 } }),
  transport: new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } }),
  origins: false,
});
server.run({ port: { port: Number(port), host: "127.0.0.1" } });
