// The matches that want the player's attention, kept fresh on every page.

/** @import { ListedMatch } from "./types.js" */
import { announce, listen } from "../announcements.js";
import { oneAtATime } from "../timing.js";
import { api, me } from "./session.js";
import { follow, ticketQuery } from "./stream.js";

const POLL_MS = 30_000;

/** @type {{ turns: ListedMatch[], invitations: ListedMatch[] }} */
export const inbox = { turns: [], invitations: [] };

export const refreshInbox = oneAtATime(async () => {
  /** @param {string} filter */
  const fetchAll = async (filter) => (me() ? (await api("GET", `/me/matches?${filter}&limit=100`)).items : []);
  [inbox.turns, inbox.invitations] = await Promise.all([fetchAll("turn=mine"), fetchAll("invited=true")]);
  announce("inbox");
});

let following = new AbortController();
/** @type {AbortSignal | null} */
let borrower = null;

function restart() {
  following.abort();
  following = new AbortController();
  const refresh = () => refreshInbox().catch(() => {});
  const address = async () => (me() && !borrower ? `/me/stream?${await ticketQuery()}` : null);
  refresh();
  follow({ address, onMessage: refresh, poll: refreshInbox, interval: () => POLL_MS }, following.signal);
}

export function watchInbox() {
  listen("player", restart);
  restart();
}

/**
 * Leaves the tab's one stream to a match until `signal` aborts. The inbox polls meanwhile.
 * @param {AbortSignal} signal
 */
export function lendStream(signal) {
  borrower = signal;
  restart();
  signal.addEventListener("abort", () => {
    borrower = null;
    restart();
  });
}
