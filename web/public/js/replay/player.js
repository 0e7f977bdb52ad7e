/** @import { MatchEvent } from "../api/types.js" */
/** @import { Table } from "../match/table.js" */
/** @import { IconName } from "../ui/icons.js" */
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { EMPTY_SCENE, advance } from "../match/scene.js";
import { chosenSpeed } from "../match/speed.js";
import { dwellMs } from "../match/table.js";
import { childController, pause } from "../timing.js";
import { icon } from "../ui/icons.js";

/** Plays, steps and scrubs through a replay. */
export class ReplayPlayer {
  seq = 0;
  playing = false;
  onChange = () => {};
  #scenes = [EMPTY_SCENE];
  #playButton = h("button", { class: "button primary", onclick: () => this.#toggle() });
  #counter = h("span", { class: "counter", dir: "ltr" });
  #slider;
  #table;
  #signal;
  #run;

  /**
   * @param {MatchEvent[]} events
   * @param {Table} table
   * @param {AbortSignal} signal
   */
  constructor(events, table, signal) {
    for (const event of events) this.#scenes.push(advance(this.#scenes[event.seq - 1], event));
    this.first = events.find(({ type }) => type === "started")?.seq ?? events.length;
    this.last = events.length;
    this.#table = table;
    this.#signal = signal;
    this.#run = childController(signal);
    this.#slider = h("input", { type: "range", min: this.first, max: this.last, "aria-label": t("replay.position") });
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));

    /** @type {(picture: IconName, label: string, onclick: () => void) => HTMLElement} */
    const control = (picture, label, onclick) =>
      h("button", { class: "button", "aria-label": label, title: label, onclick }, icon(picture));
    // Time runs left to right on a media player in every language.
    this.element = h(
      "div",
      { class: "stack tight", dir: "ltr" },
      h("div", { class: "scrubber" }, this.#slider, this.#counter),
      h(
        "div",
        { class: "transport" },
        control("first", t("replay.first"), () => this.seek(this.first)),
        control("back", t("replay.back"), () => this.seek(this.seq - 1)),
        this.#playButton,
        control("forward", t("replay.forward"), () => this.#step()),
        control("last", t("replay.last"), () => this.seek(this.last)),
      ),
    );
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /**
   * Pauses, and shows the position after event `seq`.
   * @param {number} seq
   */
  seek(seq) {
    this.#run.abort();
    this.#run = childController(this.#signal);
    this.playing = false;
    this.seq = Math.max(this.first, Math.min(this.last, seq));
    this.#table.board.offer(0, []);
    this.#table.show(this.#scenes[this.seq]);
    this.#draw();
  }

  async #step() {
    this.seek(this.seq);
    if (this.seq < this.last) await this.#performNext(this.#run.signal);
  }

  async #toggle() {
    const wasPlaying = this.playing;
    this.seek(!wasPlaying && this.seq === this.last ? this.first : this.seq);
    if (wasPlaying) return;
    this.playing = true;
    const { signal } = this.#run;
    while (this.seq < this.last && !signal.aborted) {
      await this.#performNext(signal);
      await pause(dwellMs(this.#scenes[this.seq]) / chosenSpeed(), signal);
    }
    if (!signal.aborted) this.seek(this.seq);
  }

  /** @param {AbortSignal} signal */
  #performNext(signal) {
    this.seq++;
    this.#draw();
    return this.#table.perform(this.#scenes[this.seq], chosenSpeed(), signal);
  }

  #draw() {
    const label = t(this.playing ? "replay.pause" : "replay.play");
    // Replacing the icon under a finger that is already down would lose its click.
    if (this.#playButton.title !== label) fill(this.#playButton, icon(this.playing ? "pause" : "play"));
    this.#playButton.title = label;
    this.#playButton.setAttribute("aria-label", label);
    this.#slider.value = String(this.seq);
    this.#counter.textContent = `${this.seq} / ${this.last}`;
    this.#table.caption.setAttribute("aria-live", this.playing ? "off" : "polite");
    this.onChange();
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, target, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey || target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
      return;
    if (key === "ArrowLeft") this.seek(this.seq - 1);
    if (key === "ArrowRight") this.#step();
  }
}
