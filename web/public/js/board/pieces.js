// The tokens on a board: where they stand, how they stack and how they walk.

/** @import { Arm, Move, Point, Seat } from "../api/types.js" */
import { fill, s } from "../dom.js";
import { lettering, tokenBody } from "./shapes.js";

/** @typedef {{ seat: number, token: number, element: SVGGElement, count: SVGGElement }} Piece */

const STEP_MS = 130;
const LONGEST_WALK_MS = 1200;
const FLIGHT_MS = 450;
const SIZE = 1.08;
const LARGEST_SIZE = 1.4;

/**
 * @param {Arm} arm
 * @param {number} token
 * @param {number} position
 * @returns {Point}
 */
export function pointOf(arm, token, position) {
  return position === 0 ? arm.yard.spots[token] : arm.positions[position];
}

/** @param {Point} point */
function placed({ x, y }, scale = SIZE) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * Tokens grow to fill a roomy yard.
 * @param {Arm} arm
 */
function sizeInYard({ yard }) {
  return Math.min(LARGEST_SIZE, Math.max(1, 0.7 * yard.radius));
}

/**
 * Seats that share a square shrink and stand in a ring on it.
 * @param {Point} point
 * @param {number} rank
 * @param {number} seats
 */
function placedAmong(point, rank, seats) {
  if (seats === 1) return placed(point);
  const [reach, scale] = seats === 2 ? [0.29, 0.8] : [0.38, 0.66];
  const angle = (2 * Math.PI * rank) / seats + Math.PI / 4;
  return placed({ x: point.x - reach * Math.cos(angle), y: point.y - reach * Math.sin(angle) }, scale);
}

export class Pieces {
  element = s("g");
  /** @type {number[][]} */
  #tokens = [];
  /** @type {Arm[]} */
  #arms = [];
  #pieces;

  /**
   * @param {Pick<Seat, "arm" | "color">[]} seats
   * @param {number} tokensEach
   */
  constructor(seats, tokensEach) {
    this.#pieces = seats.flatMap(({ arm, color }, seat) =>
      Array.from({ length: tokensEach }, (_, token) => {
        const count = s("g", { class: "count", transform: "translate(.38 -.4)" });
        const element = s(
          "g",
          { class: "piece", "data-color": color, "data-seat": seat, "data-token": token },
          s("circle", { class: "token-shadow", cx: 0.04, cy: 0.13, r: 0.49 }),
          s("circle", { class: "halo", r: 0.62 }),
          tokenBody(arm),
          lettering(token + 1, 0.56, "token-number"),
          count,
        );
        return { seat, token, element, count };
      }),
    );
    fill(
      this.element,
      this.#pieces.map(({ element }) => element),
    );
  }

  /** @param {Arm[]} arms by seat */
  standOn(arms) {
    this.#arms = arms;
    this.arrange(this.#tokens);
  }

  /**
   * Stands every token on its position at once. A seat's tokens on one square show as one, with their count.
   * @param {number[][]} tokens by seat; with none, all are in their yards
   * @param {Piece[]} [lifted] tokens that are about to leave, and so belong to no stack
   */
  arrange(tokens, lifted = []) {
    this.#tokens = tokens;
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    for (const piece of this.#pieces) {
      const point = this.#pointOf(piece);
      const here = lifted.includes(piece) ? [piece] : this.at(point).filter((other) => !lifted.includes(other));
      const stack = here.filter(({ seat }) => seat === piece.seat);
      const seats = [...new Set(here.map(({ seat }) => seat))];
      piece.element.style.transform =
        this.#positionOf(piece) === 0
          ? placed(point, sizeInYard(this.#arms[piece.seat]))
          : placedAmong(point, seats.indexOf(piece.seat), seats.length);
      piece.element.dataset.position = String(this.#positionOf(piece));
      piece.element.classList.toggle("covered", stack[0] !== piece);
      fill(piece.count, stack.length > 1 && [s("circle", { r: 0.33 }), lettering(`×${stack.length}`, 0.42)]);
    }
  }

  /**
   * The tokens that stand on a square.
   * @param {Point} square
   */
  at({ x, y }) {
    return this.#pieces.filter((piece) => this.#pointOf(piece).x === x && this.#pointOf(piece).y === y);
  }

  /**
   * Makes the tokens of `seat` that `moves` name stand out.
   * @param {number} seat
   * @param {Move[]} moves
   */
  highlight(seat, moves) {
    for (const piece of this.#pieces) {
      const movable = piece.seat === seat && moves.some(({ token }) => token === piece.token);
      piece.element.classList.toggle("movable", movable);
      if (movable) this.element.append(piece.element);
    }
  }

  /**
   * Walks a move square by square, then flies whoever it sends back to their yard.
   * @param {number} seat
   * @param {Move} move
   * @param {number} speed
   */
  async walk(seat, move, speed) {
    const movers = this.#pieces.filter((p) => p.seat === seat && (p.token === move.token || p.token === move.partner));
    const captured = this.#pieces.filter((p) => move.captures.some((c) => c.seat === p.seat && c.token === p.token));
    this.arrange(this.#tokens, movers);
    const route = [this.#pointOf(movers[0]), ...move.path.map((position) => this.#arms[seat].positions[position])];
    const walkMs = Math.min(STEP_MS * Math.max(2, move.path.length), LONGEST_WALK_MS);
    const arrived = await Promise.all(movers.map((piece, rank) => this.#hop(piece, route, walkMs / speed, rank)));
    if (arrived.includes(false)) return;
    const end = route[route.length - 1];
    const flights = [...captured, ...(move.to === 0 ? movers : [])].map((piece) =>
      this.#hop(piece, [end, pointOf(this.#arms[piece.seat], piece.token, 0)], FLIGHT_MS / speed, 0),
    );
    await Promise.all(flights);
  }

  /**
   * @param {Piece} piece
   * @param {Point[]} route
   * @param {number} duration
   * @param {number} rank in a pair, whose second token rides on the first
   * @returns {Promise<boolean>} false if it was interrupted
   */
  #hop({ element, count }, route, duration, rank) {
    const frames = route.flatMap(({ x, y }, index) => {
      const landing = { transform: placed({ x, y: y - 0.25 * rank }) };
      if (index === 0) return [landing];
      const last = route[index - 1];
      return [{ transform: placed({ x: (x + last.x) / 2, y: (y + last.y) / 2 - 0.3 - 0.25 * rank }, 1.3) }, landing];
    });
    element.classList.remove("covered");
    fill(count);
    this.element.append(element);
    return element.animate(frames, { duration, fill: "forwards" }).finished.then(
      () => true,
      () => false,
    );
  }

  /** @param {Piece} piece */
  #positionOf({ seat, token }) {
    return this.#tokens[seat]?.[token] ?? 0;
  }

  /** @param {Piece} piece */
  #pointOf(piece) {
    return pointOf(this.#arms[piece.seat], piece.token, this.#positionOf(piece));
  }
}
