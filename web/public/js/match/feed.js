/** @import { CommandReply, Match, MatchEvent } from "../api/types.js" */
import { lendStream } from "../api/inbox.js";
import { api } from "../api/session.js";
import { follow, ticketQuery } from "../api/stream.js";
import { childController, oneAtATime } from "../timing.js";
import { mySeat } from "./names.js";

const LIVE_CLOCK_SECONDS = 600;
const LIVE_POLL_MS = 3000;
const SLOW_POLL_MS = 15_000;

/**
 * A match as the server has it, and its events from the first, with no gap and no duplicate, however they arrive:
 * in a command's reply, on the stream or by a poll.
 */
export class Feed {
  /** @type {MatchEvent[]} */
  events = [];
  onChange = () => {};
  #signal;
  #streaming;
  #commands = 0;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(id, signal) {
    const feed = new Feed(await api("GET", `/matches/${id}`, { signal }), signal);
    await feed.#fetchEvents();
    return feed;
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  constructor(match, signal) {
    this.match = match;
    this.path = `/matches/${match.id}`;
    this.#signal = signal;
    this.#streaming = childController(signal);
  }

  get over() {
    return this.match.status === "finished" || this.match.status === "cancelled";
  }

  /** Keeps up with the match until it ends or the page is left. */
  follow() {
    if (this.over) return;
    const { signal } = this.#streaming;
    const address = async () => {
      // A full server refuses spectators first, so a player says who they are.
      const needsTicket = this.match.visibility === "private" || mySeat(this.match.seats);
      const ticket = needsTicket ? `&${await ticketQuery()}` : "";
      return `${this.path}/stream?after=${this.events.length}${ticket}`;
    };
    /** @param {MatchEvent} event */
    const onMessage = (event) => {
      this.#append([event]);
      this.#changed();
      if (event.seq > this.match.version || event.seq > this.events.length) this.sync().catch(() => {});
    };
    const live = (this.match.clock?.seconds_per_turn ?? Infinity) <= LIVE_CLOCK_SECONDS;
    lendStream(signal);
    follow({ address, onMessage, poll: this.sync, interval: () => (live ? LIVE_POLL_MS : SLOW_POLL_MS) }, signal);
  }

  sync = oneAtATime(async () => {
    const commands = this.#commands;
    /** @type {Match} */
    const match = await api("GET", this.path, { signal: this.#signal });
    // Autoplay changes without a new version, so at an equal one a command's reply may be the newer.
    const overtaken = commands !== this.#commands && match.version === this.match.version;
    if (match.version >= this.match.version && !overtaken) this.match = match;
    await this.#fetchEvents();
    this.#changed();
  });

  /**
   * Sends a command. The server takes each of them twice as once, so it is repeated until it is answered.
   * @param {string} name
   * @param {object} [body]
   */
  async command(name, body, method = "POST") {
    await this.accept(await api(method, `${this.path}/${name}`, { body, signal: this.#signal }));
  }

  /** @param {CommandReply} reply */
  async accept({ events, ...match }) {
    this.#commands++;
    if (match.version >= this.match.version) this.match = match;
    this.#append(events);
    await this.#fetchEvents();
    this.#changed();
  }

  async #fetchEvents() {
    while (this.events.length < this.match.version) {
      const { items } = await api("GET", `${this.path}/events?after=${this.events.length}`, { signal: this.#signal });
      if (items.length === 0) return;
      this.#append(items);
    }
  }

  /** @param {MatchEvent[]} events */
  #append(events) {
    for (const event of events) if (event.seq === this.events.length + 1) this.events.push(event);
  }

  #changed() {
    if (this.over && this.events.length >= this.match.version) this.#streaming.abort();
    if (!this.#signal.aborted) this.onChange();
  }
}
