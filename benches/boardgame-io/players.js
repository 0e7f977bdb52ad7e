// Plays on server.js. For each number of seconds on standard input, prints the latencies of a round that long.
// Usage: node players.js URL CONNECTIONS MOVES_A_MATCH
//
// It sends the messages of boardgame.io's own client, without that client's copy of the game, which would take CPU
// from the server. A move counts once the server sends the new state, which it does before it stores it.

const { createInterface } = require("node:readline");
const { io } = require("socket.io-client");

const url = process.argv[2];
const [connections, length] = process.argv.slice(3).map(Number);
const PATIENCE_MS = 60_000;

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
async function lobby(path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(`${url}/games/counting/${path}`, request);
  if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}`);
  return reply.json();
}

/** Two players on one socket, so that the server sends each state only once. */
class Table {
  socket = io(`${url}/counting`, { transports: ["websocket"], forceNew: true });
  matchID = "";
  /** @type {Record<string, string>} */
  credentials = {};
  /** @type {import("boardgame.io").State | undefined} */
  state;

  /**
   * Sends a message, and waits for the answer of the same name.
   * @param {"sync" | "update"} name
   * @param {unknown[]} message
   * @returns {Promise<any>}
   */
  ask(name, ...message) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`boardgame.io did not answer ${name}`)), PATIENCE_MS);
      this.socket.once(name, (_matchID, answer) => {
        clearTimeout(timer);
        resolve(answer);
      });
      this.socket.emit(name, ...message);
    });
  }

  /** @returns {Promise<import("boardgame.io").State>} */
  async startMatch() {
    this.matchID = (await lobby("create", { numPlayers: 2 })).matchID;
    for (const playerID of ["0", "1"]) {
      const joined = await lobby(`${this.matchID}/join`, { playerID, playerName: `player ${playerID}` });
      this.credentials[playerID] = joined.playerCredentials;
    }
    return (await this.ask("sync", this.matchID)).state;
  }

  /** @returns {Promise<number>} the milliseconds that the answer took */
  async move() {
    const { ctx, _stateID } = this.state && !this.state.ctx.gameover ? this.state : await this.startMatch();
    const playerID = ctx.currentPlayer;
    const payload = { type: "count", args: [], playerID, credentials: this.credentials[playerID] };
    const sent = performance.now();
    this.state = await this.ask("update", { type: "MAKE_MOVE", payload }, _stateID, this.matchID, playerID);
    if (this.state?._stateID !== _stateID + 1) throw new Error("boardgame.io did not make the move");
    return performance.now() - sent;
  }
}

/**
 * @param {Table[]} tables
 * @param {number} seconds
 * @returns {Promise<{ seconds: number, milliseconds: number[] }>}
 */
async function round(tables, seconds) {
  const start = performance.now();
  /** @type {number[]} */
  const milliseconds = [];
  await Promise.all(
    tables.map(async (table) => {
      while (performance.now() < start + seconds * 1000) milliseconds.push(await table.move());
    }),
  );
  return { seconds: (performance.now() - start) / 1000, milliseconds };
}

async function play() {
  const tables = Array.from({ length: connections }, () => new Table());
  // A move costs more as its match grows. Spread evenly over a match's length, even a short round sees the average.
  await Promise.all(
    tables.map(async (table, index) => {
      for (let move = 0; move < (length * index) / connections; move++) await table.move();
    }),
  );
  console.log("ready");
  for await (const seconds of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await round(tables, Number(seconds))));
  }
  tables.forEach((table) => table.socket.close());
}

play();
