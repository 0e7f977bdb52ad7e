// All of a browser's windows share its six HTTP/1.1 connections to a host. Were streams to hold them all, no request
// would get through, so only the newest few stay open. Web Locks would be simpler, but plain http has none.

const MOST_STREAMS = 3;

/** One window's share of the streams. */
export class StreamBudget {
  /** Called when this window's stream must make way. */
  onSpent = () => {};
  #id = Math.random();
  #channel = new BroadcastChannel("ludo.streams");
  /**
   * The windows whose open stream is newer than this one's.
   * @type {Set<number>}
   */
  #newer = new Set();

  constructor() {
    this.#channel.onmessage = ({ data: { id, open } }) => {
      if (open) this.#newer.add(id);
      else this.#newer.delete(id);
      if (this.spent) this.onSpent();
    };
  }

  get spent() {
    return this.#newer.size >= MOST_STREAMS;
  }

  /** Puts this window ahead of the others. */
  claim() {
    this.#newer.clear();
  }

  opened() {
    this.claim();
    this.#channel.postMessage({ id: this.#id, open: true });
  }

  closed() {
    this.#channel.postMessage({ id: this.#id, open: false });
  }

  dispose() {
    this.#channel.close();
  }
}
