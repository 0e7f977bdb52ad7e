import { s } from "../dom.js";
import { t } from "../i18n.js";

/** The cells of a three by three grid that hold a pip, by face. A blank die has none. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face 0 before the first roll */
export function dieFace(face) {
  const pips = PIPS[face].map((cell) =>
    s("circle", { cx: 6.5 + 5.5 * (cell % 3), cy: 6.5 + 5.5 * Math.floor(cell / 3), r: face === 1 ? 3 : 2.1 }),
  );
  const label = face ? { role: "img", "aria-label": t("dice.face", { face }) } : { "aria-hidden": "true" };
  const body = s("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 });
  return s("svg", { class: "die", viewBox: "0 0 24 24", ...label }, body, pips);
}
