// boardgame.io on PostgreSQL, with a game that only counts its moves. Prints its URL.
// Usage: node server.js DATABASE_URL CONNECTIONS MOVES_A_MATCH

const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const [databaseUrl, connections, length] = process.argv.slice(2);

/** @type {import("boardgame.io").Game<{ count: number }>} */
const counting = {
  name: "counting",
  setup: () => ({ count: 0 }),
  moves: { count: ({ G }) => ({ count: G.count + 1 }) },
  // As a roll and a move.
  turn: { minMoves: 2, maxMoves: 2 },
  endIf: ({ G }) => G.count >= Number(length),
  // Ludo has no undo either, and it would enlarge the stored state.
  disableUndo: true,
};

async function serve() {
  // By default the store prints every query, and has five connections.
  const db = new PostgresStore(databaseUrl, { logging: false, pool: { max: Number(connections) } });
  // `run` hands its port to `listen`, which also takes an address.
  const port = /** @type {any} */ ({ host: "127.0.0.1", port: 0 });
  const { appServer } = await Server({ games: [counting], db, origins: false }).run({ port });
  const address = /** @type {import("node:net").AddressInfo} */ (appServer.address());
  console.log(`http://127.0.0.1:${address.port}`);
}

serve();
