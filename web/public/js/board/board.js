/** @import { Layout, Move, Point, Rules, Seat } from "../api/types.js" */
import { fill, s } from "../dom.js";
import { t } from "../i18n.js";
import { Pieces } from "./pieces.js";
import { at, lettering } from "./shapes.js";
import { surface } from "./surface.js";
import { target, trail } from "./targets.js";

/** A board with its tokens. It knows where things are drawn, and nothing of how they may move. */
export class Board {
  #labels = s("g");
  #trail = s("g");
  #targets = s("g");
  #turnRing = s("circle", { class: "turn-ring" });

  /**
   * @param {Layout} layout
   * @param {Partial<Rules>} rules
   * @param {Pick<Seat, "arm" | "color">[]} seats
   */
  constructor(layout, rules, seats) {
    this.arms = seats.map(({ arm }) => layout.arms[arm]);
    this.pieces = new Pieces(layout, seats, rules.tokens ?? 4);
    const viewBox = `-.2 -.2 ${layout.width + 0.4} ${layout.height + 0.4}`;
    const armsInPlay = seats.map(({ arm }) => arm);
    this.element = s(
      "svg",
      { class: "board", viewBox, role: "img", "aria-label": t("board.label") },
      surface(layout, rules, armsInPlay),
      [this.#turnRing, this.#labels, this.#trail, this.pieces.element, this.#targets],
    );
  }

  /**
   * Writes a name under each seat's yard.
   * @param {string[]} names
   */
  label(names) {
    const labels = this.arms.map(({ yard: { center, radius } }, seat) => {
      const width = 0.7 + 1.4 * radius;
      const room = Math.floor(width / 0.27) - 1;
      const letters = [...names[seat]];
      const name = letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : names[seat];
      return s(
        "g",
        { class: "yard-label", transform: at({ x: center.x, y: center.y + radius + 0.06 }) },
        s("rect", { x: -width / 2, y: -0.33, width, height: 0.66, rx: 0.33 }),
        lettering(name, 0.44),
      );
    });
    fill(this.#labels, labels);
  }

  /**
   * @param {number[][]} tokens
   * @param {number | null} turn
   */
  show(tokens, turn) {
    this.pieces.arrange(tokens);
    const yard = turn === null ? null : this.arms[turn].yard;
    this.#turnRing.setAttribute("r", String(yard?.radius ?? 0));
    if (yard) this.#turnRing.setAttribute("transform", at(yard.center));
  }

  /**
   * Marks the tokens that can make `moves`, and where they would land.
   * @param {number} seat
   * @param {Move[]} moves
   */
  offer(seat, moves) {
    this.pieces.highlight(seat, moves);
    this.element.classList.toggle("offering", moves.length > 0);
    fill(
      this.#targets,
      moves.map((move) => target(this.arms[seat], move)),
    );
    fill(this.#trail);
  }

  /**
   * Draws the path of one move, or of none.
   * @param {number} seat
   * @param {Move | null} move
   */
  trace(seat, move) {
    fill(this.#trail, move && trail(this.arms[seat], move));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point} where on the board it happened
   */
  locate({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }
}
