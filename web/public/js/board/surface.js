// The printed board: all that does not move.

/** @import { Arm, Layout, Rules, Square } from "../api/types.js" */
import { s } from "../dom.js";
import { ARROW, EMBLEMS, GLOBE, STAR, at, pointList } from "./shapes.js";

/** @type {Record<string, string | undefined>} */
const MARK_SHAPES = { start: ARROW, safe_star: STAR, globe: GLOBE, jump_star: STAR };

/**
 * @param {Layout} layout
 * @param {Partial<Rules>} rules
 * @param {number[]} armsInPlay
 */
export function surface(layout, rules, armsInPlay) {
  return s(
    "g",
    { class: `surface ${layout.square_shape}` },
    s("polygon", { class: "frame", points: pointList(layout.outline) }),
    s("polygon", { class: "plate", points: pointList(layout.outline) }),
    layout.square_shape === "circle" && s("polygon", { class: "route", points: pointList(layout.track) }),
    layout.track.map((square) => tile(layout, square, "tile")),
    layout.arms.map((arm) => home(layout, arm, armsInPlay.includes(arm.arm))),
    marks(layout, rules),
  );
}

/**
 * @param {Layout} layout
 * @param {Square} square
 * @param {string} style
 */
function tile({ square_shape }, square, style) {
  const common = { class: style, transform: at(square, square.angle) };
  if (square_shape === "circle") return s("circle", { ...common, r: 0.42 });
  return s("rect", { ...common, x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.16 });
}

/**
 * All that is painted in an arm's colour.
 * @param {Layout} layout
 * @param {Arm} arm
 * @param {boolean} inPlay
 */
function home(layout, { arm, color, yard, positions, finish }, inPlay) {
  const column = positions.slice(layout.gate + 1, finish ? -1 : undefined);
  const gate = positions[layout.gate];
  return s(
    "g",
    { "data-color": color, class: inPlay ? "arm" : "arm unused" },
    [yard.field, finish].map((area) => area && s("polygon", { class: "area", points: pointList(area) })),
    yard.field && s("circle", { class: "yard-edge", transform: at(yard.center), r: yard.radius * 1.1 }),
    s("circle", { class: "yard", transform: at(yard.center), r: yard.radius }),
    yard.spots.map((spot) =>
      s("circle", { class: "spot", transform: at(spot), r: Math.min(0.72, yard.radius * 0.36) }),
    ),
    [positions[1], ...column].map((square) => tile(layout, square, "tile own")),
    column.map((square) => s("path", { class: "watermark", d: EMBLEMS[arm], transform: at(square) })),
    s("path", { class: "gate", d: ARROW, transform: at(gate, gate.angle) }),
  );
}

/**
 * @param {Layout} layout
 * @param {Partial<Rules>} rules
 */
function marks(layout, rules) {
  const shown = layout.marks.filter(
    ({ kind, when }) => MARK_SHAPES[kind] && (!when || when.values.includes(rules[when.option] ?? "")),
  );
  return shown.map(({ kind, square }) => {
    const together = shown.filter((other) => other.square === square);
    if (kind === "start" && together.length > 1) return null;
    const onStart = together.some((other) => other.kind === "start");
    const point = layout.track[square];
    const transform = at(point, kind === "start" ? point.angle : 0);
    return s("path", { class: `mark ${kind}${onStart ? " on-start" : ""}`, d: MARK_SHAPES[kind], transform });
  });
}
