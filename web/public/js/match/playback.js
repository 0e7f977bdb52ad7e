/** @import { Feed } from "./feed.js" */
/** @import { Table } from "./table.js" */
import { childController, oneAtATime, pause } from "../timing.js";
import { mySeat } from "./names.js";
import { EMPTY_SCENE, advance } from "./scene.js";
import { lastSeen, markSeen } from "./seen.js";
import { chosenSpeed } from "./speed.js";
import { dwellMs } from "./table.js";

/** Up to this many waiting events play at their natural pace. More play faster. */
const NATURAL_BACKLOG = 12;
const TOP_SPEED = 5;
/** Older events than these are not played back at all. */
const LONGEST_BACKLOG = 120;

/** Plays a feed's events on a table, one after another, starting from where the viewer last looked. */
export class Playback {
  /** Whether what is playing happened while the viewer was away. */
  recap = false;
  onChange = () => {};
  #feed;
  #table;
  #signal;
  #run;
  #shownAt = 0;
  /** From the viewer's return to the page until the feed is up to date. */
  #returning = false;

  /**
   * @param {Feed} feed
   * @param {Table} table
   * @param {AbortSignal} signal
   */
  constructor(feed, table, signal) {
    this.#feed = feed;
    this.#table = table;
    this.#signal = signal;
    this.#run = childController(signal);
    const from = Math.min(lastLook(feed), feed.events.length);
    this.#jump(from);
    this.recap = this.backlog > 0 && table.scene.next !== null;
    const onReturn = async () => {
      if (document.hidden) return;
      // A phone freezes a hidden tab, so what was missed may be yet to arrive.
      this.#returning = true;
      this.play();
      await feed.sync().catch(() => {});
      this.#returning = false;
    };
    for (const waker of ["visibilitychange", "online"]) addEventListener(waker, onReturn, { signal });
  }

  /** The `seq` of the event on the table. */
  get shown() {
    return this.#table.scene.event?.seq ?? 0;
  }

  get backlog() {
    return this.#feed.events.length - this.shown;
  }

  play() {
    if (this.#returning && !this.#signal.aborted) {
      // They may have watched or played some of it in another tab.
      const from = lastLook(this.#feed);
      if (from > this.#feed.events.length) return;
      if (from > this.shown) this.#interrupt(from);
      this.recap = this.backlog > 0;
      this.onChange();
    }
    this.#playBacklog();
  }

  #playBacklog = oneAtATime(async () => {
    const { signal } = this.#run;
    if (this.backlog > LONGEST_BACKLOG) this.#jump(this.#feed.events.length - LONGEST_BACKLOG);
    let hurry = 1;
    // Nobody sees a hidden tab, so what happens meanwhile is kept for their return.
    while (this.backlog > 0 && !document.hidden && !signal.aborted) {
      hurry = Math.min(TOP_SPEED, Math.max(hurry, this.backlog / NATURAL_BACKLOG));
      const speed = hurry * chosenSpeed();
      const { scene } = this.#table;
      await pause(this.#shownAt + dwellMs(scene) / speed - performance.now(), signal);
      if (signal.aborted) return;
      await this.#table.perform(advance(scene, this.#feed.events[this.shown]), speed, signal);
      if (signal.aborted) return;
      this.#noteShown();
      this.onChange();
    }
  });

  skip() {
    this.#interrupt(this.#feed.events.length);
    this.onChange();
  }

  /** @param {number} seq to show instead of whatever is being acted out */
  #interrupt(seq) {
    this.#run.abort();
    this.#run = childController(this.#signal);
    this.#jump(seq);
  }

  /** @param {number} seq */
  #jump(seq) {
    this.#table.show(this.#feed.events.slice(0, seq).reduce(advance, EMPTY_SCENE));
    this.#noteShown();
  }

  #noteShown() {
    this.#shownAt = performance.now();
    if (this.backlog === 0) this.recap = false;
    markSeen(this.#feed.match, this.shown);
  }
}

/**
 * The last event that the viewer saw here or, if later, brought about on any device. A spectator starts at the end.
 * @param {Feed} feed
 */
function lastLook({ match, events }) {
  const seat = mySeat(match.seats)?.seat;
  if (seat === undefined) return events.length;
  const own = events.findLast((event) => event.by === "player" && "seat" in event && event.seat === seat);
  return Math.max(lastSeen(match.id)?.seq ?? 0, own?.seq ?? 0);
}
