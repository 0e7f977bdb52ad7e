/** @import { Layout, Rules, Seat } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */
import { Board } from "../board/board.js";
import { dieFace } from "../board/die.js";
import { fill, h } from "../dom.js";
import { t, term } from "../i18n.js";
import { prefersStillness } from "../timing.js";
import { mySeat, plainName } from "./names.js";
import { narrate } from "./narration.js";
import { EMPTY_SCENE } from "./scene.js";
import { SeatList } from "./seat-list.js";

const TUMBLE_MS = 320;
const TUMBLE = [
  { transform: "rotate(-260deg) scale(.4)" },
  { transform: "rotate(12deg) scale(1.18)", offset: 0.75 },
  { transform: "none" },
];

/**
 * How long a scene stays before the next, so that it can be read.
 * @param {Scene} scene
 */
export function dwellMs({ event }) {
  if (event?.dropped) return 800;
  if (event?.type === "rolled" || event?.type === "resigned" || event?.type === "timed_out") return 350;
  // These were on show while they were acted out, unless nothing may move.
  return (event?.type === "moved" || event?.type === "opening_rolled") && prefersStillness() ? 350 : 80;
}

/** What a match and its replay both show: the board, the seats, the dice, and the last event in words. */
export class Table {
  seatList = new SeatList();
  tray = h("div", { class: "tray" });
  caption = h("p", { class: "caption" });
  scene = EMPTY_SCENE;
  #diceEach;

  /**
   * @param {Layout} layout
   * @param {Rules} rules
   * @param {Seat[]} seats
   */
  constructor(layout, rules, seats) {
    this.layout = layout;
    this.seats = seats;
    this.#diceEach = rules.dice;
    this.board = new Board(layout, rules, seats);
    this.setSeats(seats);
  }

  /** @param {Seat[]} seats */
  setSeats(seats) {
    this.seats = seats;
    this.board.face(mySeat(seats)?.arm ?? 0);
    this.#showSeats();
  }

  /**
   * Shows a scene at once.
   * @param {Scene} scene
   */
  show(scene) {
    this.scene = scene;
    this.board.pieces.arrange(scene.tokens);
    this.#showSeats();
    this.#showDice(scene);
    this.#showCaption(scene);
  }

  /**
   * Acts out the event that leads to `scene`, then shows it, unless `signal` has aborted.
   * @param {Scene} scene
   * @param {number} speed
   * @param {AbortSignal} signal
   */
  async perform(scene, speed, signal) {
    const { event } = scene;
    if (!prefersStillness()) {
      this.#showCaption(scene);
      if (event?.type === "moved") await this.board.pieces.walk(event.seat, event, speed);
      if (event?.type === "rolled" || event?.type === "opening_rolled") {
        this.#showDice(scene);
        const options = { duration: TUMBLE_MS / speed, easing: "ease-out" };
        await Promise.allSettled([...this.tray.children].map((die) => die.animate(TUMBLE, options).finished));
      }
    }
    if (!signal.aborted) this.show(scene);
  }

  #showSeats() {
    const { seats, scene } = this;
    const mine = mySeat(seats);
    const names = seats.map((seat) => {
      const place = scene.next?.places[seat.seat];
      return [place && term("place", String(place)), seat === mine ? t("seat.you") : plainName(seat)]
        .filter(Boolean)
        .join(" · ");
    });
    this.board.label(names, scene.next?.turn ?? null);
    this.seatList.show(this, scene);
  }

  /** @param {Scene} scene */
  #showCaption({ event }) {
    fill(this.caption, event && narrate(event, this));
    this.caption.classList.toggle("passed", Boolean(event?.dropped));
  }

  /**
   * The dice that wait to be played or, when there are none, the last roll.
   * @param {Scene} scene
   */
  #showDice({ next, rolls, roller, event }) {
    const { dice = [], bonus = [] } = next ?? {};
    const lastRoll = roller === null ? Array(this.#diceEach).fill(0) : rolls[roller];
    const justRolled = event?.type === "rolled" && dice.length <= lastRoll.length;
    const faces = justRolled || dice.length + bonus.length === 0 ? lastRoll : dice;
    const steps = bonus.map((count) => h("span", { class: "tag gold", dir: "ltr" }, `+${count}`));
    this.tray.dataset.color = roller === null ? "" : this.seats[roller].color;
    fill(this.tray, faces.map(dieFace), steps);
  }
}
