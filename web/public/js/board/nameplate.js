/** @import { Layout, Yard } from "../api/types.js" */
import { s } from "../dom.js";
import { at, lettering } from "./shapes.js";

const HEIGHT = 0.74;
const LETTER_WIDTH = 0.29;

/**
 * A name on the side of a yard that faces the board's edge, where it hides no square.
 * @param {Layout} layout
 * @param {Yard} yard
 * @param {string} name
 * @param {boolean} onTurn
 */
export function nameplate(layout, { center, radius }, name, onTurn) {
  const [across, down] = [center.x - layout.width / 2, center.y - layout.height / 2];
  // On a square board the yards lie in the corners, and their names stay level.
  const outward = Math.atan2(down, layout.arms.length === 4 ? 0 : across);
  const reach = radius + 0.12;
  const point = { x: center.x + reach * Math.cos(outward), y: center.y + reach * Math.sin(outward) };
  const upright = (outward * 180) / Math.PI + (down > 0 ? -90 : 90);

  const width = 0.9 + 1.4 * radius;
  const room = Math.floor(width / LETTER_WIDTH) - 1;
  const letters = [...name];
  return s(
    "g",
    { class: onTurn ? "nameplate on-turn" : "nameplate", transform: at(point, upright) },
    s("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: HEIGHT / 2 }),
    lettering(letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : name, 0.48),
  );
}
